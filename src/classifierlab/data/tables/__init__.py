"""Reading a user's spreadsheet: its cells, then where the table lies among them, then what each column holds."""
