"""The grid that ECGs are drawn on."""

from ecgbench.report.plots import svg


def ecg_paper(wide: float, tall: float, width: float, height: float, top: float = 0) -> list[str]:
    """Draw paper of this width and height, whose large squares are `wide` and `tall`."""
    small = "".join(
        f"M{wide * i / 5:.2f} 0V{tall:.2f}M0 {tall * i / 5:.2f}H{wide:.2f}" for i in range(1, 5)
    )
    square = [
        svg.element("rect", width=wide, height=tall, fill="#fffafa"),
        svg.element("path", d=small, stroke="#fae0e0", stroke_width=0.4),
        svg.element("rect", width=wide, height=tall, fill="none", stroke="#f0a8a8"),
    ]
    place = {"y": top, "width": wide, "height": tall, "patternUnits": "userSpaceOnUse"}
    return [
        svg.element("pattern", "".join(square), id="paper", **place),
        svg.element("rect", y=top, width=width, height=height, fill="url(#paper)"),
    ]
