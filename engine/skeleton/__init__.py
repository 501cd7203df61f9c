"""The IA author's API. It keeps the Java names of the original NeoNoe.

Internals are named ``_like_this_``: the sandbox refuses such names in an IA's code.
"""

from engine.skeleton.actions import (
    BestioleActionNotification,
    BestioleActionNotificationAttaq,
    BestioleActionNotificationEat,
    BestioleActionNotificationGive,
    BestioleActionNotificationJump,
    BestioleActionNotificationMove,
    BestioleActionNotificationRest,
)
from engine.skeleton.bestiole import BasicBestioleList, Bestiole, BestioleList
from engine.skeleton.config import BestioleIAConfig, ConfigField
from engine.skeleton.drawing import Drawing
from engine.skeleton.enums import CombatOutcome, ServerType, Specie
from engine.skeleton.facade import BestioleFacade, Component, Refusal
from engine.skeleton.ground import Ground, NonNaturalFood
from engine.skeleton.ia import BestioleIA
from engine.skeleton.mutation import FeatureMutation, IAMutation, MutationSystem
from engine.skeleton.rules import Rules
from engine.skeleton.world import World

__all__ = [
    "BasicBestioleList",
    "Bestiole",
    "BestioleActionNotification",
    "BestioleActionNotificationAttaq",
    "BestioleActionNotificationEat",
    "BestioleActionNotificationGive",
    "BestioleActionNotificationJump",
    "BestioleActionNotificationMove",
    "BestioleActionNotificationRest",
    "BestioleFacade",
    "BestioleIA",
    "BestioleIAConfig",
    "BestioleList",
    "CombatOutcome",
    "Component",
    "ConfigField",
    "Drawing",
    "FeatureMutation",
    "Ground",
    "IAMutation",
    "MutationSystem",
    "NonNaturalFood",
    "Refusal",
    "Rules",
    "ServerType",
    "Specie",
    "World",
]
