"""An invented class, from its list to its grades. The right answers come from the lecturer's answer table."""

import csv
import re
import shlex
import shutil
import textwrap
from pathlib import Path

import openpyxl
import pytest

from classifierlab.cli import main
from classifierlab.course.assignments.scales import Scale
from classifierlab.exercises.questions import FAMILIES

GUIDE = (Path(__file__).parents[2] / "docs/instructor.md").read_text(encoding="utf-8")
KEY = "żółty traktor je siedemnaście parasoli"
LABELS = ["1a", "1b", "1c", "1d", "1e", "2a", "2b", "2c", "2d"]
CLASS = [["007", "Student Ágata"], ["102", "=Student <b>Łucja</b>"], ["103", "Student C"], ["104", "Student D"]]


def save(name, rows, separator=",", encoding="utf-8"):
    with Path(name).open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows(rows)
    return name


def read(name):
    lines = Path(name).read_text(encoding="utf-8-sig").splitlines()
    return list(csv.reader(lines, delimiter=";" if ";" in lines[0] else ","))


def column(name, heading):
    header, *rows = read(name)
    return [row[header.index(heading)] for row in rows]


def right(folder, paper):
    return read(f"{folder}/keys/answers.csv")[paper][1:]


@pytest.fixture(scope="module")
def exams(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exams")
    options = ["exam", "--lang", "en", "--families", "metrics", "entropy", "--variants", "6"]
    listed = ["--class-list", str(save(folder / "class.csv", [["Student number", "Name"], *CLASS]))]
    assert main([*options, *listed, "--key", KEY, "--out", str(folder / "named")]) == 0
    assert main([*options, "--key", KEY[::-1], "--out", str(folder / "plain")]) == 0
    return folder


@pytest.fixture(autouse=True)
def here(exams, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(exams, tmp_path / "here"))


def mark(rows, *options, folder="named", header=("Student number", *LABELS)):
    return main(["mark", folder, save("answers.csv", [header, *rows]), *options])


def test_the_guide_takes_a_class_through_a_homework_and_an_exam_to_its_grades(capsys):
    commands = iter(re.findall(r"uv run classifierlab (.*)", GUIDE.split("## Homework, exams and grades")[1]))

    def next_step(*more):
        assert main([*shlex.split(next(commands)), *more]) == 0

    save("class.csv", [["Turma 2027.1"], ["Matrícula", "Nome"], *CLASS], ";")
    next_step()
    assert "Student C" in Path("homework-04/papers/paper-003.html").read_text(encoding="utf-8")
    one, two, three = (right("homework-04", paper) for paper in (1, 2, 3))
    replies = [
        ["Carimbo de data/hora", "Matrícula", "a", "b", "c", "d", "Decisão", "memo"],
        ["01/03/2027 10:00:00", "7", *one, "Profundidade 4,\npois…", "2"],  # 6 of 6
        ["01/03/2027 10:05:00", "102", *two[:2], "", "9", "…", "1"],  # 3 of 6
        ["01/03/2027 10:09:00", "103", *three, "", "0,5"],  # 4.5 of 6
    ]
    assert column("homework-04/keys/recipients.csv", "arquivo")[2] == "paper-003.html"
    save("replies.csv", replies)
    next_step()
    assert "Student D (104): " in capsys.readouterr().out
    assert column("homework-04/marks/marks.csv", "porcentagem") == ["100", "50", "75", ""]

    next_step()  # 5 parts of 2 points, and 11 of 1
    header, *sheet = read("midterm/keys/answer-sheet.csv")
    for paper, kept in enumerate([16, 5, 16, 16], 1):
        sheet[paper - 1][3 : 3 + kept] = right("midterm", paper)[:kept]
    save("typed.csv", [header, *sheet], ";", "utf-8-sig")
    next_step()
    assert column("midterm/marks/marks.csv", "pontos") == ["21", "10", "21", "21"]

    save("project.csv", [["Matrícula", "Nota"], ["104", "20"], ["007", "16"], ["102", "18"], ["103", "3"]])
    command = shlex.split(next(commands))
    assert main(command) == 0
    # 20 + 50 + 24; 10 + 23.8 + 27; 15 + 50 + 4.5, which rounds up to the pass mark
    assert [row[2:5] for row in read("grades.csv")[1:]] == [
        ["94", "9,4", "sim"],
        ["60,81", "6,1", "não"],
        ["69,5", "7,0", "sim"],
        ["", "", ""],
    ]
    assert main([*command, "--missing-as-zero"]) == 0
    assert column("grades-2.csv", "nota")[3] == "8,0" and column("grades.csv", "nota")[3] == ""


def test_feedback_shows_the_keys_working_for_just_the_parts_that_were_missed():
    def formulas(html):
        return re.findall("<math.*?</math>", html)

    answers = right("named", 1)
    assert mark([["7", *answers[:-1], ""], ["102", *right("named", 2)]]) == 0
    missed, perfect = (
        next(Path("named/marks/feedback").glob(f"*{number}*.html")).read_text(encoding="utf-8")
        for number in ("agata", "student-b")
    )
    last_part = Path("named/keys/key-001.html").read_text(encoding="utf-8").split('<div class="part">')[-1]
    assert formulas(missed) == formulas(last_part) != [] and formulas(perfect) == []


def test_answers_may_be_typed_in_any_usual_way():
    percents, decimals = right("named", 1)[:5], right("named", 1)[5:]
    share = int(percents[0][:-1])
    typed = [f"0,{share:02}", percents[1][:-1], f" {percents[2][:-1]} % ", f"{percents[3][:-1]}/100", "-"]
    assert mark([["7", *typed, *(each.replace(".", ",") for each in decimals)]]) == 0
    assert read("named/marks/marks.csv")[1][5:14] == list("111101111")


@pytest.mark.parametrize(
    "header",
    [
        [
            "ID",
            "Nr albumu",
            "Imię",
            "Nazwisko",
            "Zestaw",
            *(f"Zadanie {label[0]} ({label[1]}) Ile wynosi…?" for label in LABELS),
        ],
        [
            "Timestamp",
            "Student's number:",
            "First name",
            "Last name",
            "Paper number",
            *(f"Q{label.upper()}" for label in LABELS),
        ],
        ["Hora", "MATRÍCULA", "Nome", "Sobrenome", "Versão da prova", *(f"{label[0]}.{label[1]})" for label in LABELS)],
    ],
)
def test_a_forms_workbook_is_understood(header):
    numbers = [float(each[:-1]) / 100 if "%" in each else float(each) for each in right("plain", 5)]
    book = openpyxl.Workbook()
    for row in (header, [], [1, 4711, "Student", "E", 5, *numbers]):
        book.active.append(row)
    book.save("form.xlsx")
    assert main(["mark", "plain", "form.xlsx", "--scale", "poland"]) == 0
    assert read("plain/marks/marks.csv")[1][:6] == ["4711", "Student E", "9", "100", "5.0", "5"]


def test_a_mistake_is_named_to_its_student_and_counted_for_the_lecturer():
    rows = [[number, *right("named", paper)] for paper, (number, _name) in enumerate(CLASS, 1)]
    for row in rows[:2]:
        row[2] = row[3]  # the specificity for the sensitivity
    rows[1][6] = "<i>lots</i>"
    assert mark(rows) == 0
    pages = [
        Path("named/marks", name).read_text(encoding="utf-8") for name in column("named/marks/marks.csv", "feedback")
    ]
    assert ["That is the specificity" in page for page in pages] == [True, True, False, False]
    assert (
        [page.count("Student ") for page in pages] == [1] * 4 and "<i>" not in pages[1] and "<b>Łucja" not in pages[1]
    )
    summary = Path("named/marks/summary.html").read_text(encoding="utf-8")
    assert "2 × That is the specificity" in summary and "could not be read" in summary and "<b>Łucja" not in summary
    assert re.findall(r'scope="row">(\d[a-e])<', summary)[:2] == ["1b", "2a"]
    assert column("named/marks/marks.csv", "name")[1] == "'=Student <b>Łucja</b>"


def test_answers_that_fit_another_paper_are_noted_and_still_marked_as_given(capsys):
    assert mark([["7", *right("named", 1)], ["103", *right("named", 4)], ["999", *right("named", 5)][:1]]) == 0
    told = capsys.readouterr().out
    assert (
        told.count("the numbers fit") == 1
        and "Student C (103): the numbers fit paper 4 [Student D (104)] better than paper 3" in told
    )
    assert float(column("named/marks/marks.csv", "percent")[2]) < 40


@pytest.mark.parametrize(
    "rows, options, wanted",
    [
        ([["A", "7"], ["B", "x"]], [], ["Line 2: there is no variant '7'", "Line 3: there is no variant 'x'"]),
        ([["A", ""]], [], ["A has no variant"]),
        ([["", "1"]], [], ["names no student"]),
        ([["Á", "1"], ["B", "1"], [" a", "1"]], [], ["Line 4: a is also in line 2"]),
        ([["A", "00FF-001"]], [], ["00FF is the code of another"]),
        ([["A", "2"], ["B", "3"], ["C", "4"]], [], ["another exam or homework", "--code"]),
        ([["A", "1"]], ["--weights", "3=1"], ["no question or part '3'"]),
        ([["A", "1"]], ["--weights", "1=0", "2=0"], ["Every weight is zero"]),
        ([["A", "1"]], ["--by-hand", "working=2"], ["`--by-hand` cannot be 'working'"]),
        ([["A", "1"]], ["--scale", "poland", "--limits", "50", "60"], ["five rising percentages"]),
        ([["A", "1"]], ["--scale", "brazil", "--limits", "70"], ["from 0 to 10"]),
    ],
)
def test_nobody_is_silently_given_zero(capsys, rows, options, wanted):
    assert (
        mark([row + right("plain", 1) for row in rows], *options, folder="plain", header=["Name", "Variant", *LABELS])
        == 1
    )
    told = capsys.readouterr().err
    assert all(words in told for words in wanted) and not Path("plain/marks").exists()


def test_another_exams_sheet_and_a_missing_or_parted_column_are_named(capsys):
    header, first, *_others = read("plain/keys/answer-sheet.csv")
    assert mark([["1", "A", first[2], *right("plain", 1)]], header=header) == 1
    assert mark([["7", *right("named", 1)[:-1]]], header=["Student number", *LABELS[:-1]]) == 1
    assert mark([["7", *right("named", 1), "5"]]) == 1
    told = capsys.readouterr().err
    assert all(words in told for words in ("the code of another", "begins with '2d'", "decimal comma"))


def test_of_two_attempts_the_one_asked_for_counts_and_earlier_results_are_kept():
    rows = [["7", *right("named", 1)[:3], *[""] * 6], ["007", *right("named", 1)]]
    for keep in ("first", "last", "last"):
        assert mark(rows, "--keep", keep, "--weights", "1=2", "1a=0,5") == 0
    assert [column(f"named/{name}/marks.csv", "points")[0] for name in ("marks", "marks-2")] == ["4.5", "12.5"]
    assert not Path("named/marks-3").exists()


def test_a_mark_by_hand_that_is_still_to_come_never_counts_as_zero(capsys):
    header = ["Student number", *LABELS, "Working"]
    assert mark([["7", *right("named", 1), "5"]], "--by-hand", "working=4", header=header) == 1
    assert (
        mark([["7", *right("named", 1), ""], ["102", *right("named", 2), "4"]], "--by-hand", "working=4", header=header)
        == 0
    )
    assert main(["grades", "named/marks=1", "--missing-as-zero"]) == 0
    assert column("grades.csv", "percent") == ["", "100", "0", "0"]
    assert "Student Ágata (007): no mark in named/marks, and so no grade" in capsys.readouterr().out


def test_marks_out_of_ten_or_one_are_not_taken_for_percentages(capsys):
    assert main(["grades", save("project.csv", [["Name", "%"], ["A", "8,5"], ["B", "10"]]) + "=1"]) == 1
    assert "from 0 to 100" in capsys.readouterr().err


@pytest.mark.parametrize(
    "limits, percent, grade",
    [((), 49.99, "2.0"), ((), 49.996, "3.0"), ((), 69.9, "3.5"), ((), 90, "5.0"), ((51, 61, 71, 81, 91), 90, "4.5")],
)
def test_polish_grades_begin_at_their_limits(limits, percent, grade):
    assert Scale("poland", limits).cells(percent)[1] == grade


def test_a_class_list_names_the_papers_and_must_fit_them(capsys):
    paper = Path("named/papers/paper-002.html").read_text(encoding="utf-8")
    assert "=Student &lt;b&gt;Łucja" in paper and "Student C" not in paper
    assert main(["exam", "--class-list", "class.csv", "--variants", "3"]) == 1
    assert main(["exam", "--class-list", save("twice.csv", [["Nome", "RA"], ["A", "01"], ["B", "1"]])]) == 1
    told = capsys.readouterr().err
    assert "at least 4 variants" in told and "is also in line 2" in told


def test_an_edition_adds_a_fixed_question_and_a_family_which_students_are_not_given(capsys):
    assert main(["edition", "new", "mine"]) == 0
    code = textwrap.dedent(
        re.search(r"(?ms)^```python\n(from classifierlab.exercises import Choice, Exam.*?)^```", GUIDE)[1]
    )
    Path("mine/questions.py").write_text(code, encoding="utf-8")
    assert main(["exam", "--edition", "mine", "--lessons", "03", "--variants", "5", "--out", "own"]) == 0
    assert read("own/keys/answers.csv")[0][-2:] == ["3a leaf", "4a root"] and "leaf" not in FAMILIES
    for paper in range(1, 6):
        page = Path(f"own/papers/paper-00{paper}.html").read_text(encoding="utf-8").split("W liściu")[1]
        ill, well = map(int, re.findall(r">\s*(\d+)\s*<", page)[:2])
        share, letter = right("own", paper)[-2:]
        assert abs(float(share) - ill / (ill + well)) <= 0.005 + 1e-9 and letter == "B"
    header = ["Name", "Variant", *(name.split()[0] for name in read("own/keys/answers.csv")[0][1:])]
    assert mark([["A", "2", *right("own", 2)[:-1], "korzeń"]], folder="own", header=header) == 0
    assert column("own/marks/marks.csv", "percent") == ["100"]

    from classifierlab.course.editions.packing import students_files

    assert "questions.py" not in students_files(Path("mine"))
    Path("mine/questions.py").write_text(code.replace("ill / well", "ill / 0"), encoding="utf-8")
    assert main(["exam", "--edition", "mine", "--families", "leaf", "--out", "faulty"]) == 1
    assert "questions.py, line 6: ZeroDivisionError" in capsys.readouterr().err


def test_a_number_among_words_counts_if_it_is_right_and_is_otherwise_pointed_out(capsys):
    *percents, a, b, c, _d = right("named", 1)
    typed = [f"F1 = {percents[0]}", f"≈{percents[1]}", f"{percents[2]} of the ill", *percents[3:]]
    assert mark([["7", *typed, f"np.float64({a})", f"{b}.", f"{c} or 0.999", "7 hundredths of it"]]) == 0
    assert read("named/marks/marks.csv")[1][5:14] == list("111111100")
    assert capsys.readouterr().out.count("could not be read") == 2


def test_an_answer_asked_for_in_per_cent_may_have_the_sign():
    question = FAMILIES["stability"].question(KEY, 1)
    for part in (question.parts["b"], question.parts["c"]):
        outcomes = [part.exercise().mark(f"{part.right + more}{sign}").outcome for more in (0, 1) for sign in ("", "%")]
        assert outcomes == ["right", "right", "wrong", "wrong"]


def test_a_homework_is_marked_on_the_students_own_data_whichever_paper_they_name(capsys):
    assert (
        main(["homework", "03", "--lang", "en", "--class-list", "class.csv", "--key", KEY.upper(), "--out", "own"]) == 0
    )
    rows = [["103", "4", *right("own", 4), "2"], ["7", "2", *right("own", 1), "1"], ["104", "4", *right("own", 4), "0"]]
    assert mark(rows, folder="own", header=["Student number", "Paper", *(f"Letra {x}" for x in "abcd"), "memo"]) == 0
    assert column("own/marks/marks.csv", "points") == ["4", "", "0", "4"]
    told = capsys.readouterr().out
    assert "named paper 4" in told and "fit paper 4 [Student D" in told and "'memo' holds numbers" in told


def test_a_mistyped_number_does_not_make_a_second_student(capsys):
    assert (
        mark([["130", "Student C", "3", *right("named", 3)]], header=["Student number", "Name", "Paper", *LABELS]) == 1
    )
    tables = [save(f"{number}.csv", [["RA", "Name", "%"], [number, "Student C", "50"]]) for number in (103, 130)]
    assert main(["grades", *(f"{name}=1" for name in tables)]) == 1
    assert capsys.readouterr().err.count("Student C (130) the same person as Student C (103)") == 2


def test_grades_come_from_the_latest_marks(capsys):
    for blanks in (9 - 3, 0, 9 - 3):
        assert mark([["7", *right("named", 1)[: 9 - blanks], *[""] * blanks]]) == 0
    assert main(["grades", "named/marks-2=1"]) == 1 and "marks-3 has newer marks" in capsys.readouterr().err
    assert main(["grades", "--scale", "brazil", "--limits", "3", "7", "named=1"]) == 0
    assert read("grades.csv")[1][2:5] == ["33.33", "3.3", "final exam"]
    assert main(["grades", "named/marks-2/marks.csv=1"]) == 0 and column("grades-2.csv", "percent")[0] == "100"
