"""Clubs: the list of a person's own, and each club's page with tonight's table and the standings."""

from shelter.pages.site.club.club_list import clubs_page
from shelter.pages.site.club.export import standings_workbook
from shelter.pages.site.club.page import club_page

__all__ = ["club_page", "clubs_page", "standings_workbook"]
