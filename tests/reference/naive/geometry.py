"""Steps and distances. The directions are the compass, then each track forwards and backwards."""


def track_tiles(ruleset, direction):
    number, backwards = divmod(direction - len(ruleset.grid.compass) - 1, 2)
    track = ruleset.tracks[number]
    return track.tiles[::-1] if backwards else track.tiles, track.loops


def track_direction(ruleset, name, owner):
    for number, track in enumerate(ruleset.tracks):
        if (track.name, track.player) == (name, owner or 0):
            return len(ruleset.grid.compass) + 1 + 2 * number
    return None


def opposite(ruleset, direction):
    points = list(ruleset.grid.compass.values())
    if direction > len(points):
        return direction + 1 if (direction - len(points)) % 2 else direction - 1
    dx, dy = points[direction - 1]
    return points.index((-dx, -dy)) + 1


def step(ruleset, tile, direction):
    grid = ruleset.grid
    if direction <= len(grid.compass):
        (x, y), (dx, dy) = grid.cells[tile - 1], list(grid.compass.values())[direction - 1]
        return grid.at.get((x + dx, y + dy))
    tiles, loops = track_tiles(ruleset, direction)
    if tile not in tiles or (tile == tiles[-1] and not loops):
        return None
    return tiles[(tiles.index(tile) + 1) % len(tiles)]


def ray(ruleset, start, direction):
    tile = start
    while (tile := step(ruleset, tile, direction)) not in (None, start):
        yield tile


def between(ruleset, a, b):
    rays = (list(ray(ruleset, a, point)) for point, _ in enumerate(ruleset.grid.compass, 1))
    return next((tiles[: tiles.index(b)] for tiles in rays if b in tiles), [])


def area(grid, a, b):
    (left, right), (bottom, top) = map(
        sorted, zip(grid.cells[a - 1], grid.cells[b - 1], strict=True)
    )
    return [
        t for t, (x, y) in enumerate(grid.cells, 1) if left <= x <= right and bottom <= y <= top
    ]


def distance(grid, a, b):
    if grid.compass:
        dx, dy = (p - q for p, q in zip(grid.cells[a - 1], grid.cells[b - 1], strict=True))
        return abs(dx) + abs(dy) if grid.shape == "squares" else max(map(abs, (dx, dy, dx - dy)))
    reached = {a}
    for steps in range(len(grid.names)):
        if b in reached:
            return steps
        reached |= {near for tile in reached for near in grid.neighbours[tile - 1]}
    return None
