#!/usr/bin/env python3
"""Times every pass, format and command on a 32x32 and a 4096x4096 image, and prints a Markdown table.

Where libvips or ImageMagick has the operation, the faster of them stands beside it.
docs/performance.md says how to install them.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from art import painted

ROOT = Path(__file__).resolve().parent.parent.parent
PALETTE = np.random.default_rng(2).integers(0, 256, (1, 32, 3), np.uint8)
FORMATS = ["webp", "tga", "bmp", "tif", "exr"]

# Our passes, and the peers' commands for the same picture.
RIVALRIES = {
    "blur radius=2": ["vips gaussblur in.png o.png 2", "magick in.png -blur 0x2 o.png"],
    "blur radius=16": ["vips gaussblur in.png o.png 16"],
    "resize scale=0.5 filter=area": ["vips shrink in.png o.png 2 2", "magick in.png -scale 50% o.png"],
    "resize scale=0.7 filter=cubic": ["vips resize in.png o.png 0.7 --kernel cubic"],
    "resize scale=2": ["vips zoom in.png o.png 2 2"],
    "lut file=hald.png": ["magick in.png hald.png -hald-clut o.png"],
    "remap palette=palette.png": ["magick in.png +dither -remap palette.png o.png"],
    "blend from=other.png": ["vips composite2 in.png other.png o.png over", "magick in.png other.png -composite o.png"],
}


def cases(tool: str) -> dict[str, tuple[str, list[str]]]:
    """By name: our arguments, and the peers' commands."""
    found = {}
    for each in json.loads(subprocess.run([tool, "passes", "--json"], capture_output=True, check=True).stdout):
        if not any(chain.split()[0] == each["name"] for chain in RIVALRIES):
            example = " ".join(word.split("=")[0] + "=other.png" if word.endswith(".png") else word
                               for word in each["example"].split())
            found[each["name"]] = (f"run in.png -o o.png {example}", [])
    for chain, peers in RIVALRIES.items():
        found[chain] = (f"run in.png -o o.png -p {chain}", peers)
    conversions = [("in.png", "o.png"), ("opaque.png", "made.jpg"), ("made.jpg", "o.png"),
                   ("few.png", "made.gif"), ("made.gif", "o.png")]
    for kind in FORMATS:
        conversions += [("in.png", f"made.{kind}"), (f"made.{kind}", "o.png")]
    lossless = {".webp": "[lossless]", ".tif": "[compression=deflate]", ".jpg": "[Q=95]"}
    for source, target in conversions:
        kinds = Path(source).suffix, Path(target).suffix
        # The peers' conda-forge builds lack some formats.
        peers = [] if ".exr" in kinds else [f"magick {source} -define webp:lossless=true peer{kinds[1]}"]
        if not {".tga", ".bmp", ".exr", ".gif"} & set(kinds):
            peers.append(f"vips copy {source} peer{kinds[1]}{lossless.get(kinds[1], '')}")
        depth = " --depth 8" if kinds[0] == ".exr" else ""
        found[f"{kinds[0][1:]} to {kinds[1][1:]}"] = (f"run {source} -o {target}{depth}", peers)
    found["palette"] = ("palette in.png", ["magick in.png -format %c histogram:info:"])
    found["diff"] = ("diff in.png in.png", ["magick compare -metric AE in.png in.png null:"])
    found["run --check"] = ("run in.png -o in-copy.png --check", [])
    found["run --incremental, nothing stale"] = ("run in.png -o kept.png --incremental -p blur radius=2", [])
    return found


def prepare(folder: Path, side: int) -> None:
    random = np.random.default_rng(side)
    image = painted(random, side)
    image.save(folder / "in.png")
    shutil.copy(folder / "in.png", folder / "in-copy.png")
    image.transpose(Image.Transpose.ROTATE_90).save(folder / "other.png")
    image.convert("RGB").save(folder / "opaque.png")
    image.convert("RGB").quantize(64, Image.Quantize.FASTOCTREE).save(folder / "few.png")
    Image.fromarray(PALETTE).save(folder / "palette.png")
    cube = np.indices((64, 64, 64))[::-1].reshape(3, 512, 512).transpose(1, 2, 0) / 63
    Image.fromarray((cube ** 0.8 * 255).round().astype(np.uint8)).save(folder / "hald.png")
    shutil.copytree(ROOT / "samples", folder / "samples")


def measure(command: list[str], folder: Path, rounds: int) -> tuple[float, float]:
    """The least seconds, and the peak megabytes. GNU time is asked, since a child's own peak starts at ours."""
    timed = ["bash", "-c", 'TIMEFORMAT=%R; time env time -f " %M" "$@" >/dev/null', "-", *command]
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    runs = []
    for _ in range(rounds):
        done = subprocess.run(timed, cwd=folder, env={**os.environ, "PATH": path}, capture_output=True, text=True)
        if done.returncode:
            sys.exit(f"{shlex.join(command)}: {done.stderr}")
        kilobytes, seconds = done.stderr.split()[-2:]
        runs.append((float(seconds), int(kilobytes) / 1000))
    return min(runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="time only the cases whose names hold one of these words")
    parser.add_argument("--tool", type=Path, default=ROOT / "build" / "fragbake")
    args = parser.parse_args()
    tool = str(args.tool.resolve())
    print("| Case | 32x32, ms | Peer, ms | 4096x4096, s | Peer, s | Peak MB |\n" + "| --- " * 6 + "|")
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        prepare(Path(small), 32)
        prepare(Path(large), 4096)
        for name, (arguments, peers) in cases(tool).items():
            if args.only and not any(word in name for word in args.only):
                continue
            cells = [f"`{name}`"]
            for folder, rounds, form in [(small, 3, lambda s: f"{s * 1000:.0f}"), (large, 1, lambda s: f"{s:.2f}")]:
                seconds, peak = measure([tool, *arguments.split()], Path(folder), rounds + 1)
                rivals = [(measure(peer.split(), Path(folder), rounds)[0], peer.split()[0]) for peer in peers]
                cells += [form(seconds), f"{form(min(rivals)[0])} ({min(rivals)[1]})" if rivals else ""]
            print("|", " | ".join([*cells, f"{peak:.0f}"]), "|", flush=True)


if __name__ == "__main__":
    main()
