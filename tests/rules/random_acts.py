"""A moderator who does anything, for the property tests."""


def random_act(acts, dice):
    """Each kind is as likely as another, though there are a hundred ways to deal a card and one to open a vote."""
    by_kind = {}
    for act in acts:
        by_kind.setdefault(type(act), []).append(act)
    return dice.choice(dice.choice(list(by_kind.values()))) if by_kind else None
