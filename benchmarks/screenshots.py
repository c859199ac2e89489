"""How long a 1920x1080 screenshot takes to decode and read. Run `python -m benchmarks.screenshots`."""

import statistics
import time

from PIL import Image

from sapper_app.screen import recognize
from tests.vision.painter import encoded, paint, position

RUNS = 7


def main():
    board = position(16, 30, 99, seed=2, clicks=40)
    game = paint(board, counter=99 - "".join(board).count("F"))
    print("| Expert board on a 1920x1080 desktop | Read exactly | Median s |\n|---|---|---|")
    for zoom in (0.5, 1.6):
        desktop = Image.effect_noise((192, 108), 40).resize((1920, 1080)).convert("RGB")
        desktop.paste(game.resize((round(game.width * zoom), round(game.height * zoom))), (150, 20))
        for kind in ("PNG", "JPEG"):
            data, seconds = encoded(desktop, kind), []
            for _ in range(RUNS):
                start = time.perf_counter()
                seen = recognize(data)
                seconds.append(time.perf_counter() - start)
            exact = "yes" if (seen.board, seen.mines) == (board, 99) else "no"
            print(f"| {kind}, {seen.grid.cell_width:.0f} px | {exact} | {statistics.median(seconds):.2f} |")


if __name__ == "__main__":
    main()
