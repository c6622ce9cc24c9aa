"""Users' documents and tables, in and out."""
