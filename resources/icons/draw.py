"""Draws the tray icons: python resources/icons/draw.py. Each state has its own shape, so colour is never needed."""

from pathlib import Path

from PIL import Image, ImageDraw

FUR, INK, PAPER = "#e0a04e", "#33281f", "#fff8ec"
GREY, RED, YELLOW, NIGHT = "#a39d94", "#c8452f", "#ffd83d", "#4a4fa3"


def dormouse(*, asleep: bool, fur: str) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (512, 512))
    pen = ImageDraw.Draw(image)
    for left in (14, 298):
        pen.ellipse((left, 24, left + 200, 224), fur, INK, 20)
        pen.ellipse((left + 56, 80, left + 144, 168), PAPER)
    pen.ellipse((46, 118, 466, 492), fur, INK, 20)
    for left in (136, 304):
        if asleep:
            pen.arc((left - 12, 236, left + 84, 322), 15, 165, INK, 22)
        else:
            pen.ellipse((left, 252, left + 72, 328), INK)
    pen.ellipse((226, 362, 286, 408), INK)
    return image, pen


def draw(state: str) -> Image.Image:
    """A badge is over half as wide as the icon, so that it can still be read at 16 pixels."""
    image, pen = dormouse(asleep=state in ("dreaming", "paused"), fur=GREY if state == "paused" else FUR)
    if state == "review":
        pen.ellipse((236, 236, 510, 510), RED, PAPER, 26)
    elif state == "suggestion":
        pen.rounded_rectangle((170, 240, 510, 450), 64, RED, PAPER, 22)
        pen.polygon([(236, 420), (346, 420), (222, 510)], RED)
        for left in (226, 312, 398):
            pen.ellipse((left, 317, left + 56, 373), PAPER)
    elif state == "dreaming":
        pen.rounded_rectangle((216, 216, 510, 510), 64, NIGHT, PAPER, 20)
        pen.line([(288, 300), (432, 300), (294, 426), (438, 426)], PAPER, 42, "curve")
    elif state == "paused":
        for left in (228, 380):
            pen.rounded_rectangle((left, 220, left + 130, 510), 24, PAPER, INK, 28)
    elif state == "fault":
        pen.polygon([(330, 160), (511, 510), (149, 510)], YELLOW, INK, 24)
        pen.line([(330, 290), (330, 408)], INK, 44)
        pen.line([(330, 430), (330, 468)], INK, 44)
    return image


for name in ("watching", "dreaming", "review", "suggestion", "paused", "fault"):
    draw(name).resize((128, 128), Image.Resampling.LANCZOS).save(Path(__file__).with_name(f"{name}.png"), optimize=True)
draw("watching").resize((256, 256), Image.Resampling.LANCZOS).save(Path(__file__).with_name("app.png"), optimize=True)
