"""A path-finding IA with a planted bug, and a world that shows it."""

PATHS = """
from collections import deque

STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def route(start, goal, walls):
    came_from = {start: None}
    frontier = deque([start])
    while frontier:
        here = frontier.popleft()
        if here == goal:
            break
        for dx, dy in STEPS:
            x, y = here[0] + dx, here[1] + dy
            blocked = (y, x) in walls
            if 0 <= x < 7 and 0 <= y < 5 and not blocked and (x, y) not in came_from:
                came_from[x, y] = here
                frontier.append((x, y))
    path = [goal]
    while came_from[path[-1]] is not None:
        path.append(came_from[path[-1]])
    return path[::-1]
""".lstrip()
SEEKER = """
from engine.skeleton import BestioleActionNotificationMove, BestioleIA
from tools.paths import route


class Seeker(BestioleIA):
    turns = 0

    def initIA(self, b, config=None):
        super().initIA(b)
        self.walls = set()
        self.plan = {"goal": (6, 0), "path": []}

    def computeAction(self, world):
        me = self.bestiole
        Seeker.turns += 1
        for x in range(world.getWidth()):
            for y in range(world.getHeight()):
                ground = world.getGroundAt(x, y)
                if ground and ground.isBlocking():
                    self.walls.add((ground.getPosX(), ground.getPosY()))
        path = route((me.getPosX(), me.getPosY()), self.plan["goal"], self.walls)
        self.plan["path"] = path
        self.draw.line(path)
        self.draw.cell(path[-1], "#0000ff")
        self.draw.text(path[-1], len(path))
        if len(path) > 1:
            print("next", path[1])
            dx, dy = path[1][0] - me.getPosX(), path[1][1] - me.getPosY()
            return BestioleActionNotificationMove(me.getBestioleID(), dx, dy)
        return None
""".lstrip()
PATHS_FILE, SEEKER_FILE = "ia_plugins/tools/paths.py", "ia_plugins/Seeker.py"


def line_of(text, source):
    return next(n for n, line in enumerate(source.splitlines(), 1) if text in line)


def maze(lab, *others):
    """Creature 1 should walk round the wall, and stays stuck at (3, 0) from tick 3 on."""
    lab.write(PATHS_FILE, PATHS)
    lab.ia("Seeker", SEEKER)
    return lab.scenario(
        {"ia": "Seeker", "at": [0, 0], "vision": 3, "movement": 1, "power": 100},
        *others,
        map={"rows": ["....w..", "....w..", "....w..", ".......", "......."]},
        terrains={"sea": {"symbol": "w", "blocks": True, "share": 0}},
    )
