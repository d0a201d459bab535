"""The moderator's part of a table: choosing one, their tools, and the secrets that they may be shown."""
