"""Files of texts as people really have them."""

import csv
import datetime
import gzip
import io
import json
import tracemalloc
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_srl.batch import tables
from spacy_srl.batch.folders import expand
from spacy_srl.batch.records import Reading, Record
from spacy_srl.batch.sources import read_files, read_records
from spacy_srl.errors import FormatError
from spacy_srl.files import LIMIT_VARIABLE
from spacy_srl.formats import arrays

ROWS = [Record("a", "Dogs bark, loudly."), Record("b", 'She said "hi"\nand left; é.')]
CSV = 'id,text\na,"Dogs bark, loudly."\nb,"She said ""hi""\nand left; é."\n'
OBJECTS = [vars(row) for row in ROWS]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Records, with each bad one as its message."""
    folder = tmp_path_factory.mktemp("texts")

    def read(name, data, **options):
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
        found = read_records(str(folder / name), Reading(**options))
        return [r if isinstance(r, Record) else f"{r.line}: {r.cause}" for r in found]

    return read


@pytest.mark.parametrize(
    "data",
    [
        CSV,
        CSV.encode("utf-8-sig"),
        CSV.encode("utf-16"),
        CSV.replace("id,", "id, ").replace(',"', ', "'),
        gzip.compress(CSV.encode(), mtime=0),
        "Survey\n\n" + CSV.replace("id,text", "ID, Text") + ",\n\n",
        "Survey, May\nBy,Ann\n" + CSV,
        "sep=;\n" + CSV.replace("id,", "id;").replace('a,"', 'a;"').replace('b,"', 'b;"'),
        CSV.replace("id,", '"A long\nname",id,').replace("\na,", "\n,a,").replace("\nb,", "\n,b,"),
    ],
)
def test_csv_as_people_save_it(read, data):
    assert read("in.csv", data) == ROWS


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"])
def test_another_encoding_needs_the_option(read, encoding):
    with pytest.raises(FormatError, match="--encoding"):
        read("in.csv", CSV.encode(encoding))
    assert read("in.csv", CSV.encode(encoding), encoding=encoding) == ROWS


def test_nul_is_text_only_in_a_named_encoding(read):
    with pytest.raises(FormatError, match="in.txt:1: holds NUL.*utf-8 to keep them"):
        read("in.txt", "Go.\0\0")
    assert read("in.txt", "Go.\0\0", encoding="utf-8") == [Record(1, "Go.\0\0")]
    with pytest.raises(FormatError, match="--encoding utf-16-le$"):
        read("in.txt", "Go.".encode("utf-16-le"), encoding="utf-8")


def test_a_bad_byte_names_its_line(read):
    with pytest.raises(FormatError, match=r"in.txt:5001: is not valid UTF-8 \(byte 0xe9\)"):
        read("in.txt", b"Fine.\r\n" * 5000 + b"Caf\xe9.\r\nFine.")


@pytest.mark.parametrize(
    ("data", "columns"),
    [
        ("id,via,body\n1,post,Late.\n2,text,Early.\n", "'id', 'via', 'body'"),
        ("who;via;body\nAnn;text;Call me\nBob;post;Thanks\n", "'who', 'via', 'body'"),
        ("Log\n\nwho,via\n\nAnn,post\n\nBob,Text\n\nCy,post\n", "'who', 'via'"),
        ("id,via,body\n1,text,Late, again.\n", "'id', 'via', 'body'"),
        ("word\nbook\ntext\npage\n", "'word'"),
        ("Returns, May\n\nkey,why,body\n1,a,Late.\n2,b,Early.\n", "'key', 'why', 'body'"),
    ],
)
def test_a_row_of_data_is_never_the_header(read, data, columns):
    with pytest.raises(FormatError, match=f"no column 'text', only {columns}: .*--text-field"):
        read("in.csv", data)


def test_a_file_without_a_header(read):
    with pytest.raises(FormatError, match="in.csv:1: looks like data"):
        read("in.csv", "1,text,The driver called.\n2,post,It came late.\n")
    assert read("in.csv", "text,I like my job.\nGo.,Agree\n") == [Record(2, "Go.")]


@pytest.mark.parametrize("name", ["in.csv", "in.tsv"])
def test_one_column_keeps_its_commas(read, name):
    found = read(name, 'text\nAt noon, we ate.\n"Then, we slept."\n')
    assert found == [Record(2, "At noon, we ate."), Record(3, "Then, we slept.")]


@pytest.mark.parametrize("title", ["Survey\n\n", "Calls in May\nExported: today\n", "# a\nsep=,\n"])
def test_one_column_under_a_title(read, title):
    assert read("in.csv", title + "Text\nGo.\n") == [Record(4, "Go.")]


@pytest.mark.parametrize("end", ['4,A 2" pipe\n5,Last.\n', "4,Last.\n"])
def test_an_unclosed_quote_counts_the_lines_that_went_with_it(read, end):
    first, lost, *rest = read("in.csv", 'id,text\n1,First.\n2,"Open.\n3,Lost.\n' + end)
    assert first == Record("1", "First.") and rest == [Record("5", "Last.")] * ("5," in end)
    assert lost.startswith("3: a quotation mark") and "2 more went with it, up to line 5" in lost


@pytest.mark.parametrize("text", ['"Wait," she said.', '"Never closed.'])
def test_tsv_without_quoting(read, text):
    found = read("in.tsv", f'id\ttext\n1\t{text}\n2\tNext.\n3\t"Whole."\n')
    assert [record.text for record in found] == [text, "Next.", '"Whole."']


def test_a_tsv_is_quoted_or_not_from_its_first_row(read):
    rows = ["id\ttext", "1\tGo.", '2\t"We won."', "", "3\tGo."]
    found = read("in.tsv", "\n".join([*rows, '4\t"No," I said.', '5\t"We lost."']))
    assert [r.text for r in found] == ["Go.", '"We won."', "Go.", '"No," I said.', '"We lost."']
    found = read("in.tsv", "\n".join([*rows, '4\t"""No,"" I said."', '5\t"We" lost.']))
    assert [r.text for r in found[:4]] == ["Go.", "We won.", "Go.", '"No," I said.']
    assert found[4].startswith("7: a quotation mark")


@pytest.mark.parametrize(
    "row",
    [
        "1,We won, but lost.,",
        "1,We won, but lost.",
        "1,It cost 1,000,",
        "1,We won, sadly.",
        "1,Acme Inc., our rival.",
    ],
)
def test_a_text_that_spills_over_a_comma_is_a_bad_record(read, row):
    cut, whole = read("in.csv", f"id,text,note\n{row}\n2,Go.,\n")
    assert cut.startswith("2: ") and "seems to be cut at a ','" in cut
    assert whole == Record("2", "Go.")


@pytest.mark.parametrize(
    "rows",
    [
        "1,Go\n2,Run,x",
        "1,Go,x,\n2,Run,y,",
        "1,Go,,,\n2,Run",
        '1,"Go", and stay\n2,Run, yes',
    ],
)
def test_cells_that_are_not_read_may_be_missing_or_padded(read, rows):
    assert read("in.csv", f"id,text,note\n{rows}\n") == [Record("1", "Go"), Record("2", "Run")]


def test_a_row_needs_its_text_and_its_id(read):
    assert read("in.csv", "text,n,id\nGo.,1\n") == ["2: has 2 fields, and the header has 3"]


@pytest.mark.parametrize(
    ("theirs", "found"),
    [
        ([2, None], [2, "#2"]),
        ([None, "1"], ["#1", "1"]),
        ([None, 1.0, "#1"], ["##1", 1.0, "#1"]),
        (["a", None, 1], ["a", 2, 1]),
    ],
)
@pytest.mark.parametrize("kept", [1, 100])
def test_a_supplied_id_is_never_one_of_the_users(read, monkeypatch, kept, theirs, found):
    monkeypatch.setattr("spacy_srl.batch.ids._MOST_KEPT", kept)
    lines = "\n".join(json.dumps({"id": id, "text": "Go."}) for id in theirs)
    assert [record.id for record in read("in.jsonl", lines)] == found


def test_supplied_ids_in_tables_and_across_files(read, tmp_path, monkeypatch):
    assert [r.id for r in read("in.csv", "id,text\n,Go.\n2,Go.\n")] == ["#2", "2"]
    book = workbook(A=[["id", "text"], [None, "Go."], [2, "Go."]])
    assert [r.id for r in read("in.xlsx", book)] == ["#2", 2]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a").write_text("Go.")
    (tmp_path / "b.csv").write_text("id,text\na:1,Go.")
    assert [r.id for r in read_files(["a", "b.csv"], Reading(), named=True)] == ["#a:1", "a:1"]


def test_a_pipe_cannot_be_read_ahead_so_a_clash_is_a_bad_record(monkeypatch):
    lines = b'{"text": ""}\n{"id": 1, "text": ""}\n{"id": 3, "text": ""}\n{"text": ""}'
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines)))
    first, clash, *rest = read_records("-", Reading("jsonl"))
    assert [r.id for r in (first, *rest)] == [1, 3, "#4"] and "was given to" in clash.cause


@pytest.mark.parametrize("delimiter", "\t,;")
def test_two_stray_quotes_do_not_join_rows_silently(read, delimiter):
    data = 'id|text\n1|"One.\n2|Two.\n3|Three."\n4|Four.\n'.replace("|", delimiter)
    doubt, last = read("in.csv", data)
    assert "lines 2 to 4" in doubt and "--quoting none" in doubt and last == Record("4", "Four.")
    assert [record.id for record in read("in.csv", data, quoting="none")] == list("1234")
    assert [record.id for record in read("in.csv", data, quoting="csv")] == list("14")


@pytest.mark.parametrize("text", ["Dear Nina,\nThanks.", "Well, no.\nNever.", "Hi,\nThanks,"])
def test_a_letter_in_a_cell_is_not_taken_for_rows(read, text):
    assert read("in.csv", f'text,name\n"{text}",Ann\n') == [Record(2, text)]
    assert read("in.csv", f'name,text\nAnn,"{text}"\n') == [Record(2, text)]


def test_lines_joined_in_one_column_earn_a_hint(read):
    hints = []
    assert read("in.csv", 'text\n"A\nB"\n', hint=hints.append) == [Record(2, "A\nB")]
    assert "--quoting none" in hints[0]


@given(st.lists(st.text('ab ,;\t"\n', min_size=1), max_size=4), st.sampled_from("\t,;"))
def test_what_a_program_quoted_reads_back(read, texts, delimiter):
    rows, file = [Record(str(i), text) for i, text in enumerate(texts)], io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows([("id", "text"), *map(_cells, rows)])
    assert read("in.csv", file.getvalue()) == rows


def _cells(record):
    return record.id, record.text


def test_paragraphs(read):
    found = read("in.txt", "\nOne\r\ntwo.\n \n\nThree.", format="paragraphs")
    assert found == [Record(2, "One\ntwo."), Record(6, "Three.")]


@pytest.mark.parametrize(
    ("data", "line"),
    [
        ("The jury met on\nMonday and sat\nuntil dark. It then\nwent home.\n", 1),
        ("Minutes\n\nIt is false that\nLee took it.\n", 3),
        ("Prices rose.\nThe clerk denied\nLee took it.\n", 2),
        ("we have never\nsold it.", 1),
        ("The buyer may not:\n(a) resell it;\n(b) lend it.", 1),
        ("NO PART OF THIS NOTICE GRANTS ANY\nRIGHT, NOR DOES THE SELLER ACCEPT\nRETURNS.", 1),
        ("Go.\n" * 400 + "Nobody here thinks the\nplan worked.\n" * 100, 401),
    ],
)
def test_wrapped_text_needs_its_format(read, data, line):
    with pytest.raises(FormatError, match=f"in.txt:{line}: .*--input-format paragraphs"):
        read("in.txt", data)
    assert len(read("in.txt", data, format="lines")) == len(list(filter(None, data.split("\n"))))


@pytest.mark.parametrize(
    "data",
    [
        "The jury met.\nIt went home.\n",
        "Great phone\nworks fine\nWould buy again\nno complaints\n",
        "Fire closes school\nPupils were sent home.\n",
        "Dear Nina,\nIt came.\nThanks,\nLee\n",
        "ok\ni want that\nsee you soon\nbye.\n",
        "It rained.\n" * 100 + "It was cut at the\n" + "It rained.\n" * 100,
    ],
)
def test_a_text_on_each_line_is_not_taken_for_wrapped(read, data):
    assert [record.text for record in read("in.txt", data)] == data.splitlines()


@pytest.mark.parametrize(
    "data",
    [
        json.dumps(OBJECTS),
        "\ufeff\n" + json.dumps(OBJECTS, indent=2).replace("\n", "\r\n"),
        json.dumps(OBJECTS).encode("utf-16"),
        "\n".join(map(json.dumps, OBJECTS)),
        "\n".join(json.dumps(row, indent=2) for row in OBJECTS),
        json.dumps(OBJECTS).replace('"text"', '"Text"').replace('"id"', '"ID"'),
    ],
)
def test_json(read, data):
    assert read("in.json", data) == ROWS


@pytest.mark.parametrize("indent", [None, 2])
def test_an_array_in_a_file_named_jsonl(read, indent):
    assert read("in.jsonl", json.dumps(OBJECTS, indent=indent)) == ROWS


def test_an_arrays_items_count_from_one(read):
    found = read("in.json", '["Go.",\n7,\n{"text": "Stop."}]')
    assert found == [Record(1, "Go."), "2: is not a JSON object", Record(3, "Stop.")]


@settings(max_examples=25)
@given(
    st.lists(st.tuples(st.floats(0, 9) | st.just(True), st.text(max_size=60))), st.integers(1, 9)
)
def test_an_array_is_the_same_wherever_its_blocks_end(read, rows, block):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(arrays, "_BLOCK", block)
        found = read("in.json", json.dumps([{"id": id, "text": text} for id, text in rows]))
    assert found == [Record(*row) for row in rows]


@pytest.mark.parametrize("data", ['["a",\n"b"', '["a",\n,]', '["a"\n"b"]', '[\n{"text": "a'])
def test_a_broken_array_names_its_line(read, data):
    with pytest.raises(FormatError, match="in.json:2: is not valid JSON"):
        read("in.json", data)


def workbook(**sheets):
    book = pytest.importorskip("openpyxl").Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_a_workbook(read):
    day = datetime.datetime(2020, 1, 2)
    rows = [["Calls, May"], [], ["ID", "Text"], [1, "Go._x000D_\n"], [], [day, 42], [None, "Hi"]]
    assert read("in.xlsx", workbook(May=rows)) == [
        Record(1, "Go.\r\n"),
        Record("2020-01-02 00:00:00", "42"),
        Record(7, "Hi"),
    ]


def rewritten(data, *changes, **parts):
    """A workbook with some of its XML replaced, and with a table of strings."""
    link = b'<Relationship Id="s" Type="a/sharedStrings" Target="strings.xml"/></Relationships>'
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w") as new,
    ):
        new.writestr("xl/strings.xml", b"<sst>%s</sst>" % parts.get("strings", b""))
        for name in old.namelist():
            xml = old.read(name).replace(b"</Relationships>", link)
            for before, after in changes:
                xml = xml.replace(before, after)
            new.writestr(name, xml)
    return file.getvalue()


def with_cell(xml, **parts):
    data = workbook(A=[["text"], [], ["?"]])
    return rewritten(data, (b't="inlineStr"><is><t>?</t></is>', xml), **parts)


def test_strict_open_xml(read):
    old, new = b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
    names = b"spreadsheetml/2006/main", b"officeDocument/2006/relationships"
    changes = [(old + name, new + name.replace(b"2006/", b"")) for name in names]
    assert read("in.xlsx", rewritten(workbook(A=[["text"], ["Go."]]), *changes)) == [
        Record(2, "Go.")
    ]


@pytest.mark.parametrize(
    ("xml", "found"),
    [
        (b"><f>A1</f><v/>", "3: its text is a formula without a stored value"),
        (b"><f>A1</f><v>0</v>", "3: its text is a formula without a stored value"),
        (b't="e"><f>A1</f><v>#REF!</v>', "3: its text is the error #REF!"),
        (b't="str"><f>A1</f><v>Go.</v>', "Record(id=3, text='Go.')"),
        (b't="s"><v>0</v>', "Record(id=3, text='a_x2024_b\\r x005F_')"),
        (b't="inlineStr"><is><t>a_x005F_x2024_b</t></is>', "Record(id=3, text='a_x2024_b')"),
    ],
)
def test_formulas_and_escapes(read, xml, found):
    runs = b"<r><t>a_x005F_x2024_b</t></r><r><t>_x000D_ x005F_</t></r><rPh><t>sound</t></rPh>"
    (record,) = read("in.xlsx", with_cell(xml, strings=b"<si>%s</si>" % runs))
    assert str(record).startswith(found)


def test_a_stray_cell_in_the_far_corner_costs_nothing(read):
    data = rewritten(
        workbook(A=[["text"], ["Go."], [1]]), (b'r="A3"', b'r="XFD3"'), (b'r="3"', b'r="1048576"')
    )
    assert read("in.xlsx", data) == [Record(2, "Go."), Record(1048576, "")]


def test_no_sheet_is_left_out_silently(read):
    hints, data = [], workbook(Notes=[["Draft"]], A=[["text"], ["Go."]], B=[["text"], ["Hi"]])
    assert read("in.xlsx", data, hint=hints.append) == [Record("A:2", "Go."), Record("B:2", "Hi")]
    assert len(hints) == 1 and "'Notes'" in hints[0]
    with pytest.raises(FormatError, match="in.xlsx:1: has no column 'text', only 'id', 'via'"):
        read("in.xlsx", workbook(A=[["id", "via"], [1, "text"], [2, "post"]]))
    with pytest.raises(FormatError, match="no .xlsx workbook"):
        read("in.xlsx", CSV)


def test_parquet(read):
    pyarrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    table = pyarrow.table({"id": [1.5, 2, float("nan")], "Text": ["Go.", None, "Hi"]})
    parquet.write_table(table, file := io.BytesIO())
    found = read("in.parquet", file.getvalue())
    assert found == [Record(1.5, "Go."), "2: its field 'text' is not text", Record(3, "Hi")]
    with pytest.raises(FormatError, match="no column 'body', only 'id', 'Text'"):
        read("in.parquet", file.getvalue(), text_field="body")
    with pytest.raises(FormatError, match="is not Parquet"):
        read("in.parquet", CSV)


def test_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "b.TXT", "a/c.txt", "logo.png", ".git/d.txt", "~$lock.xlsx":
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_text("One.\nTwo.\n")
    hints = []
    paths = expand(["in"], Reading(hint=hints.append))
    ids = [record.id for record in read_files(paths, Reading(), named=True)]
    assert ids == ["in/a/c.txt:1", "in/a/c.txt:2", "in/b.TXT:1", "in/b.TXT:2"]
    assert len(hints) == 1 and "in/logo.png" in hints[0]
    whole = list(read_files(paths, Reading("whole"), named=True))
    assert whole == [Record(path, "One.\nTwo.\n") for path in paths]


@pytest.mark.parametrize(
    ("format", "start", "repeated"),
    [
        ("lines", "Go.\n", "word "),
        ("paragraphs", "\n", "word\n"),
        ("jsonl", '\n{"text": "', "word "),
        ("json", '["Go.",\n"', "word "),
        ("json", "[\n[", "1234,"),
        ("csv", 'id,text\n1,"', "word\n"),
    ],
)
def test_a_record_past_the_limit_is_refused_unread(read, monkeypatch, format, start, repeated):
    monkeypatch.setenv(LIMIT_VARIABLE, "2000")
    data = (start + repeated * 2_000_000).encode()
    tracemalloc.start()
    with pytest.raises(FormatError, match="in:2: .*limit of 2,000 .*--max-record-chars"):
        read("in", data, format=format)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000


def test_the_limit_is_on_an_item_and_not_on_the_array(read, monkeypatch):
    monkeypatch.setenv(LIMIT_VARIABLE, "100")
    assert len(read("in.json", json.dumps(OBJECTS * 2000))) == 4000


@pytest.mark.parametrize("shared", [False, True])
def test_a_cell_past_the_limit_is_refused_unread(read, monkeypatch, shared):
    long = b"word " * 4_000_000
    cell = b't="s"><v>1</v>' if shared else b't="inlineStr"><is><t>%s</t></is>' % long
    data = with_cell(cell, strings=b"<si><t>a</t></si><si><t>%s</t></si>" % (long * shared))
    monkeypatch.setenv(LIMIT_VARIABLE, "2000")
    tracemalloc.start()
    with pytest.raises(FormatError, match="in.xlsx:3: .*limit of 2,000"):
        read("in.xlsx", data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000


@pytest.mark.parametrize(("before", "place"), [(1, "1: in rows 1 to 2"), (70, "71: a record")])
def test_parquet_past_the_limit(read, monkeypatch, before, place):
    pyarrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    monkeypatch.setenv(LIMIT_VARIABLE, "100")
    monkeypatch.setattr(tables, "_SMALL_COLUMN", 1000)
    table = pyarrow.table({"text": ["Go."] * before + ["word " * 2000]})
    parquet.write_table(table, file := io.BytesIO())
    with pytest.raises(FormatError, match=f"in.parquet:{place}.*limit of 100"):
        read("in.parquet", file.getvalue())
