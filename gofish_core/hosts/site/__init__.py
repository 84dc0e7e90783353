"""The notebooks as plain files, with Python running in the browser."""
