import io

import pytest
from openpyxl import Workbook

from shelter.packs import PackError


@pytest.fixture
def texts():
    """Decks as {deck: [each card's wordings, joined]}."""

    def texts(decks):
        cards = {**decks.traits, "feature": decks.features}
        return {str(deck): [" = ".join(card.text.values()) for card in cards[deck]] for deck in cards if cards[deck]}

    return texts


@pytest.fixture
def refusal():
    """Calls something that must refuse, and checks that the refusal can be worded in both languages."""

    def refusal(call, *arguments, **options):
        with pytest.raises(PackError) as caught:
            call(*arguments, **options)
        assert caught.value.message("ru") != caught.value.message("en")
        return caught.value

    return refusal


@pytest.fixture
def xlsx():
    def xlsx(sheets, edit=lambda workbook: None):
        workbook = Workbook()
        workbook.remove(workbook.active)
        for name, rows in sheets.items():
            sheet = workbook.create_sheet(name)
            for row in rows:
                sheet.append(row)
        edit(workbook)
        file = io.BytesIO()
        workbook.save(file)
        return file.getvalue()

    return xlsx
