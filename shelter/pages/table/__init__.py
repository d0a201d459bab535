"""The table's page, from the lobby to the epilogue, and its shared screen."""
