"""The three jobs on whole files, as the command and the page both do them."""
