from concurrent.futures import ThreadPoolExecutor

from editor.sources.readers.reading import read_source


def pdf(*pages, trailer=""):
    """Build a PDF from pages of (x, y, size, text)."""
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for at, page in enumerate(pages):
        drawn = "".join(f"BT/F {size} Tf {x} {y} Td({text})Tj ET\n" for x, y, size, text in page)
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {4 + 2 * at} 0 R"
            "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica"
            "/Encoding/WinAnsiEncoding>>>>>>>>",
            f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream",
        ]
    body = "".join(f"{at} 0 obj\n{text}\nendobj\n" for at, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def read(data):
    return read_source(data, url="https://a.test/paper")


PAPER = pdf(
    [
        (50, 750, 18, "A Quiz"),
        (50, 700, 10, "This bench-"),
        (50, 688, 10, "mark is hard. Its best score is"),
        (50, 676, 10, "84.2"),
        (69.6, 680, 6, "1"),
        (77, 676, 10, "and it has no more than"),
        (300, 40, 10, "1"),
    ],
    [
        (50, 750, 10, "ninety items."),
        (50, 720, 12, "2 Results"),
        (50, 690, 10, "Table 1: Accuracy."),
        (240, 670, 10, "Test"),
        (400, 670, 10, "Dev"),
        *(
            (x, y, 10, text)
            for y, row in [
                (658, ["Model", "Easy", "Hard", "All"]),
                (646, ["Ant 2 Pro", "11.5", "12.5", "13.5"]),
                (634, ["Bee", "21.5", "", "23.5"]),
                (622, ["Cow", "31.5", "32.5", "33.5"]),
            ]
            for x, text in zip((50, 200, 280, 400), row, strict=True)
        ),
    ],
)


def test_lines_are_joined_over_hyphens_and_pages():
    document = read(PAPER)
    assert document.title == "A Quiz"
    assert [passage.text for passage in document.passages[1:3]] == [
        "This benchmark is hard.",
        "Its best score is 84.2^1 and it has no more than ninety items.",
    ]


def test_rows_get_their_columns_caption_and_page():
    first, second, _ = (passage for passage in read(PAPER).passages if passage.cells)
    assert (
        first.text == "Model: Ant 2 Pro | Test / Easy: 11.5 | Test / Hard: 12.5 | Dev / All: 13.5"
    )
    assert second.text == "Model: Bee | Test / Easy: 21.5 | Dev / All: 23.5"
    assert (first.page, first.headings) == (2, ("A Quiz", "2 Results", "Table 1: Accuracy."))


def test_scanned_broken_and_encrypted_files_say_so():
    key = f"<{'ab' * 32}>"
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O{key}/U{key}>>/ID[{key}{key}]"
    assert "scanned" in read(pdf([], [(300, 40, 10, "2")])).unreadable
    assert "broken" in read(PAPER[:40]).unreadable
    assert "encrypted" in read(pdf([], trailer=lock)).unreadable


def test_threads_read_the_same():
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(read, [PAPER] * 12)) == {read(PAPER)}
