"""Sentius: Last Enclave. Ids such as SEN-3 are our rulings, listed in docs/sentius.md."""

TITLE = "Sentius"
