"""A student's workbook: the open chapter, the contents, and updates."""
