"""Draws seeded sprites for the benchmarks, of the kinds that games ship."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

Random = np.random.Generator


def figure(random: Random, size: int, ramps: np.ndarray) -> Image.Image:
    """Pixel art: overlapping parts, each shaded with a few colours of one ramp and edged with its darkest."""
    pixels = np.zeros((size, size, 4), np.uint8)
    y, x = np.indices((size, size)) / size
    for _ in range(6):
        cx, cy, rx, ry = random.uniform([0.4, 0.3, 0.05, 0.07], [0.6, 0.75, 0.15, 0.2])
        reach = np.hypot((x - cx) / rx, (y - cy) / ry)
        light = 2.5 - (x - cx) / rx - (y - cy) / ry + random.normal(0, 0.35, reach.shape)
        shade = np.where(reach > 1 - 1 / (size * min(rx, ry)), 0, light.clip(1, 4).astype(int))
        pixels[reach < 1] = ramps[random.integers(len(ramps))][shade[reach < 1]]
    return Image.fromarray(pixels)


def color_ramps(random: Random) -> np.ndarray:
    bases = random.integers(60, 256, (6, 1, 3)) * np.linspace(0.25, 1, 5)[None, :, None]
    return np.dstack([bases, np.full((6, 5, 1), 255)]).astype(np.uint8)


def character_sheet(random: Random, ramps: np.ndarray) -> Image.Image:
    """13 by 21 cells of 64x64, in rows of unequal length whose poses partly repeat."""
    sheet = Image.new("RGBA", (832, 1344))
    for row in range(21):
        poses = [figure(random, 64, ramps) for _ in range(4)]
        for column in range(random.integers(6, 14)):
            sheet.paste(poses[random.integers(4)], (column * 64 + random.integers(3), row * 64 + random.integers(2)))
    return sheet


def painted(random: Random, side: int) -> Image.Image:
    """Anti-aliased shapes with smooth shading, on a transparent ground."""
    atlas = Image.new("RGBA", (side, side))
    cell = min(side, 256)
    shading = np.linspace(1, 0.6, cell)[:, None, None] ** np.array([1, 1, 1, 0])
    for top in range(0, side, cell):
        for left in range(0, side, cell):
            large = Image.new("RGBA", (cell * 3, cell * 3))
            pen = ImageDraw.Draw(large)
            for _ in range(7):
                corner = random.uniform(0.1, 1.5, 2) * cell
                box = [*corner, *(corner + random.uniform(0.3, 1.4, 2) * cell)]
                color = tuple(int(c) for c in random.integers(40, 256, 3))
                (pen.ellipse if random.random() < 0.6 else pen.rectangle)(box, color, (30, 20, 40), cell // 32)
            atlas.paste(Image.fromarray((np.asarray(large.reduce(3)) * shading).astype(np.uint8)), (left, top))
    return atlas


def indexed(image: Image.Image) -> Image.Image:
    colors, indices = np.unique(np.asarray(image).view("<u4"), return_inverse=True)
    result = Image.fromarray(indices.reshape(image.height, image.width).astype(np.uint8))
    result.putpalette(colors.tobytes(), "RGBA")
    return result


def draw_corpus(folder: Path) -> Path:
    """Fills sheets, large and tiny. A third of the pixel art is indexed."""
    random = np.random.default_rng(1)
    ramps = color_ramps(random)
    corpus = {
        "sheets": [character_sheet(random, ramps) for _ in range(42)],
        "large": [painted(random, 2048) for _ in range(16)],
        "tiny": [figure(random, 32, ramps) for _ in range(750)],
    }
    for kind, images in corpus.items():
        (folder / kind).mkdir(parents=True)
        for number, image in enumerate(images):
            (indexed(image) if kind != "large" and number % 3 == 0 else image).save(folder / kind / f"{number:03}.png")
    return folder
