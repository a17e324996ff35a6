"""What an audit report says: its text, tables, chart, notices and highlights."""
