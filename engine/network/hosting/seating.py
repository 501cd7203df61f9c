"""Which of a world's managers a player gets on joining."""

from collections.abc import Mapping, Sequence

from engine.neonoe.state.claims import Claim


def former_manager(player: Claim, free: Mapping[str, Claim | None]) -> str | None:
    """Returns the free manager that this player names, or else one that it drove before."""
    claims = {manager: claim for manager, claim in free.items() if claim}
    if name := player.name.casefold():
        found = [manager for manager in free if manager.casefold() == name]
        found += [manager for manager, claim in claims.items() if claim.name.casefold() == name]
    else:
        own = [manager for manager, claim in claims.items() if claim.account == player.account]
        found = sorted(own, key=lambda manager: claims[manager].ia != player.ia)
        # Under other invitations no account can be recognised, and the IA is all there is to go by.
        found += [
            manager
            for manager, claim in claims.items()
            if claim.host != player.host and not claim.name and claim.ia == player.ia
        ]
    return next(iter(found), None)


def first_seat(vacant: Sequence[str], claims: Mapping[str, Claim]) -> str | None:
    """Returns a vacant seat, if possible one to which nobody may come back."""
    return min(vacant, key=lambda seat: seat in claims, default=None)
