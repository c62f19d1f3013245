"""The Qt kit that all views share."""
