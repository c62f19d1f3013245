"""Reading sign-up lists as people post them."""
