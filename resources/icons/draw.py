"""Draws the tray icons: python resources/icons/draw.py. Each state has its own shape, so colour is never needed."""

from pathlib import Path

from PIL import Image, ImageDraw

FUR, INK, PAPER = "#e0a04e", "#33281f", "#fff8ec"


def dormouse(*, asleep: bool) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (512, 512))
    pen = ImageDraw.Draw(image)
    for left in (14, 298):
        pen.ellipse((left, 24, left + 200, 224), FUR, INK, 20)
        pen.ellipse((left + 56, 80, left + 144, 168), PAPER)
    pen.ellipse((46, 118, 466, 492), FUR, INK, 20)
    for left in (136, 304):
        if asleep:
            pen.arc((left - 12, 236, left + 84, 322), 15, 165, INK, 22)
        else:
            pen.ellipse((left, 252, left + 72, 328), INK)
    pen.ellipse((226, 362, 286, 408), INK)
    return image, pen


def draw(state: str) -> Image.Image:
    image, pen = dormouse(asleep=state in ("dreaming", "paused"))
    if state == "review":
        pen.ellipse((310, 310, 506, 506), "#c8452f", PAPER, 22)
    elif state == "suggestion":
        pen.rounded_rectangle((262, 296, 506, 466), 56, "#c8452f", PAPER, 16)
        pen.polygon([(318, 440), (388, 440), (306, 508)], "#c8452f")
        for left in (308, 366, 424):
            pen.ellipse((left, 362, left + 38, 400), PAPER)
    elif state == "dreaming":
        pen.rounded_rectangle((296, 296, 506, 506), 60, "#4a4fa3", PAPER, 16)
        pen.line([(350, 356), (452, 356), (350, 446), (452, 446)], PAPER, 28, "curve")
    elif state == "paused":
        for left in (310, 416):
            pen.rectangle((left, 296, left + 92, 506), INK, PAPER, 16)
    elif state == "fault":
        pen.polygon([(384, 262), (510, 506), (258, 506)], "#c8452f", PAPER, 16)
        pen.line([(384, 352), (384, 432)], PAPER, 28)
        pen.line([(384, 450), (384, 476)], PAPER, 28)
    return image.resize((128, 128), Image.Resampling.LANCZOS)


for name in ("watching", "dreaming", "review", "suggestion", "paused", "fault"):
    draw(name).save(Path(__file__).with_name(f"{name}.png"), optimize=True)
