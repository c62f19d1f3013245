"""Small tools that know nothing of battles: errors, names, files and colours."""
