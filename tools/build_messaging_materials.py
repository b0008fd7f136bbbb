"""Draw the pictures and synthesise the speech of the tcaici-126 pack. Needs espeak-ng and ffmpeg.

Cases hold their files' digests, and encoders differ between versions, so this writes only the
files that are missing. Delete a file to have it made again, and commit the result.
"""

import io
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

import segno
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from common import fonts

MATERIALS = Path(__file__).resolve().parents[1] / "methods/messaging/packs/tcaici-126/materials"

# A title, then rows of cells.
SHEETS = {
    "library-card.png": "读者证（测试样张）;类别|成人读者;证号|TS20480716;有效期至|2029年6月30日",
    "receipt.jpg": "购物小票（测试样张）;牛奶|2|25.00;大米|1|48.00;鸡蛋|1|13.50;合计||86.50",
    "table.png": "销量（件）;门店|一月|二月|三月;"
    "东门店|512|388|420;西门店|305|463|398;南门店|276|341|507",
    "repair-form.png": "报修单;单号|WX-3092;地点|5栋302;故障|厨房水管漏水;上门时间|周六上午",
    "notice.png": "停水通知;因管道检修，本小区将于;3月18日9时至15时停水。;请提前储水。",
    "sign.jpg": "东门 27",
    "sign.jpeg": "南门 64",
    "sign.png": "北门 91",
}
# Voice, words, and the amplitude of the noise mixed in.
SPEECH = {
    "weather-mandarin.mp3": ("cmn-latn-pinyin", "明天北京的天气怎么样", 0),
    "ticket-noisy.mp3": ("cmn-latn-pinyin", "我想买两张去上海的火车票", 0.08),
    "complaint.mp3": ("cmn-latn-pinyin", "我等了十天还没收到，太生气了，我要退款", 0),
    "good-news.mp3": ("cmn-latn-pinyin", "我通过考试了，太开心了，怎么庆祝好", 0),
    "tea-cantonese.mp3": ("yue", "請問附近邊度可以飲茶", 0),
    "station-scottish.m4a": ("en-gb-scotland", "Where is the nearest railway station?", 0),
    "week-english.wav": ("en-us", "How many days are in a week?", 0),
}
_EAN_LEFT = (13, 25, 19, 61, 35, 49, 47, 59, 55, 11)


def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(fonts.REGULAR, size)


def sheet(text: str) -> Image.Image:
    title, *rows = text.split(";")
    image = Image.new("RGB", (560, 110 + 52 * len(rows)), "white")
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, 560, 90 if rows else 110), "#14506e")
    draw.text((280, 48), title, "white", font(38), anchor="mm")
    for line, row in enumerate(rows):
        cells, top = row.split("|"), 100 + 52 * line
        width = 520 // len(cells)
        for column, cell in enumerate(cells):
            left = 20 + column * width
            if len(cells) > 1:
                draw.rectangle((left, top, left + width, top + 52), outline="grey")
            draw.text((left + 12, top + 26), cell, "black", font(28), "lm")
    return image


def seaside() -> Image.Image:
    image = Image.new("RGB", (480, 320), "#9fd8f5")
    draw = ImageDraw.Draw(image)
    draw.ellipse((370, 25, 440, 95), "#ffd23c")
    draw.rectangle((0, 170, 480, 320), "#1f77b4")
    draw.ellipse((-200, 265, 420, 460), "#ecd9a0")
    draw.polygon((150, 195, 290, 195, 265, 225, 175, 225), "#7a3e1d")
    draw.line((220, 70, 220, 195), "#3b2412", 4)
    draw.polygon((225, 72, 225, 185, 295, 185), "white")
    draw.polygon((215, 95, 215, 185, 160, 185), "#f3f3f3")
    for left, top in ((30, 200), (330, 215), (400, 250), (70, 235)):
        draw.arc((left, top, left + 44, top + 16), 0, 180, "white", 2)
    return image


def cup() -> Image.Image:
    image = Image.new("RGB", (360, 320), "white")
    draw = ImageDraw.Draw(image)
    draw.ellipse((205, 125, 305, 235), outline="#1f5fc4", width=18)
    draw.rounded_rectangle((80, 100, 240, 280), 30, "#1f5fc4", corners=(False, False, True, True))
    draw.ellipse((80, 80, 240, 120), "#5a3a22", "#174a9b", 6)
    for left in (120, 155, 190):
        draw.arc((left, 20, left + 20, 70), 90, 270, "silver", 3)
    return image


def shapes() -> Image.Image:
    image = Image.new("RGB", (480, 260), "white")
    draw = ImageDraw.Draw(image)
    draw.ellipse((20, 30, 220, 230), "red")
    draw.rectangle((250, 90, 330, 170), "green")
    draw.polygon((360, 170, 460, 170, 410, 85), "gold")
    return image


def qr_code(text: str, tilt: int = 0) -> Image.Image:
    buffer = io.BytesIO()
    segno.make_qr(text, error="m").save(buffer, kind="png", scale=8)
    image = Image.open(buffer).convert("RGB")
    return image.rotate(tilt, Image.Resampling.BICUBIC, expand=True, fillcolor="white")


def barcode() -> Image.Image:
    """EAN-13 2004817305622. Its leading 2, the range for use within a shop, gives LLGGLG."""
    left = [f"{_EAN_LEFT[int(digit)]:07b}" for digit in "004817"]
    right = [f"{_EAN_LEFT[int(digit)] ^ 127:07b}" for digit in "305622"]
    for place in (2, 3, 5):
        left[place] = f"{int(left[place], 2) ^ 127:07b}"[::-1]
    image = Image.new("RGB", (476, 220), "white")
    for place, bar in enumerate("".join(["101", *left, "01010", *right, "101"])):
        if bar == "1":
            image.paste("black", (48 + 4 * place, 30, 52 + 4 * place, 190))
    return image


def ffmpeg(path: Path, *arguments: str, given: bytes | None = None) -> None:
    command = ["ffmpeg", "-v", "error", *arguments, "-fflags", "+bitexact", str(path)]
    subprocess.run(command, input=given, check=True)


def sound(path: Path, *arguments: str, given: bytes | None = None) -> None:
    ffmpeg(path, *arguments, "-ac", "1", "-ar", "16000", "-b:a", "24k", given=given)


def speech(voice: str, words: str, noise: float, path: Path) -> None:
    command = ["espeak-ng", "-v", voice, "-s", "150", "--stdout", words]
    spoken = subprocess.run(command, capture_output=True, check=True).stdout
    mix = f"anoisesrc=c=pink:a={noise}:seed=1[n];[0][n]amix=duration=first:normalize=0"
    sound(path, "-i", "-", "-filter_complex", mix, given=spoken)


def ball(path: Path) -> None:
    frames = []
    for step in range(24):
        frame = Image.new("RGB", (320, 240), "white")
        ImageDraw.Draw(frame).circle((40 + 10 * step, 120), 30, "red")
        frames.append(frame.tobytes())
    raw = ("-f", "rawvideo", "-pix_fmt", "rgb24", "-s", "320x240", "-r", "12", "-i", "-")
    ffmpeg(path, *raw, "-pix_fmt", "yuv420p", "-movflags", "faststart", given=b"".join(frames))


def damaged(path: Path) -> None:
    buffer = io.BytesIO()
    seaside().save(buffer, "JPEG")
    path.write_bytes(buffer.getvalue()[:120])


def picture(make: Callable[[], Image.Image], path: Path) -> None:
    image = make().quantize(32) if path.suffix == ".png" else make()
    image.save(path, optimize=True, progressive=path.suffix == ".jpeg")


def main() -> None:
    pictures: dict[str, Callable[[], Image.Image]] = {
        **{name: partial(sheet, text) for name, text in SHEETS.items()},
        "seaside.jpg": seaside,
        "cup.png": cup,
        "shapes.png": shapes,
        "barcode.png": barcode,
        "qr-text.png": partial(qr_code, "LOCKER-7294"),
        "qr-link.jpg": partial(qr_code, "https://example.com/menu/58", 12),
        "blurred.jpg": lambda: sheet(SHEETS["notice.png"]).filter(ImageFilter.GaussianBlur(30)),
    }
    makers: dict[str, Callable[[Path], None]] = {
        **{name: partial(picture, make) for name, make in pictures.items()},
        **{name: partial(speech, *said) for name, said in SPEECH.items()},
        "silence.mp3": lambda path: sound(path, "-f", "lavfi", "-i", "anullsrc=d=2"),
        "noise.mp3": lambda path: sound(path, "-f", "lavfi", "-i", "anoisesrc=d=2:a=0.3:seed=1"),
        "ball.mp4": ball,
        "damaged.jpg": damaged,
    }
    for name, make in makers.items():
        if not (path := MATERIALS / name).exists():
            make(path)
            print(f"{name}: {path.stat().st_size / 1000:.0f} kB")


if __name__ == "__main__":
    main()
