"""The screens, with their scripts, styles and translations."""
