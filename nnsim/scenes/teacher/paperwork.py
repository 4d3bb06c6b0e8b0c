"""The files that come to the teacher's desk, and those that leave it."""

from collections.abc import Sequence
from pathlib import Path

from nnsim.dialogs.links import folder_answer
from nnsim.dialogs.waiting import Waiting
from nnsim.files.levels.packs import Pack, is_pack, read_pack
from nnsim.files.levels.setting_work import Item
from nnsim.files.marking.gathering import gather, has_hand_ins
from nnsim.files.problems import FileProblem
from nnsim.files.tables.cells import SUFFIXES
from nnsim.game.jobs import Job
from nnsim.messages import Text, _, joined, verbatim
from nnsim.scenes.base import Scene, Services
from nnsim.storage.outbox import Folder
from nnsim.ui.destinations import ToLevelMaker, ToMarks, ToOwnLevels
from nnsim.ui.dialogs import OK, Answer, MessageBox
from nnsim.ui.effects import Call, Effect
from nnsim.ui.platform import Wish


class TeacherScene(Scene):
    """Here a table becomes a level, a level is kept, and hand-ins are marked."""

    wish = Wish(_("Open a spreadsheet, a level, a pack or hand-ins"))

    def take(self, path: Path) -> Effect:
        if has_hand_ins(path):
            return ToMarks(gather([path]))
        if is_pack(path):
            return Call(self.take_pack, read_pack(path))
        if path.suffix.lower() not in SUFFIXES:
            return None
        from nnsim.dialogs.table_preview import TablePreview  # it loads the readers
        from nnsim.files.tables.importing import TableImport

        work = TableImport.read(path)
        return TablePreview(work, (ToOwnLevels(), ToLevelMaker(work)))

    def take_pack(self, pack: Pack) -> Effect:
        self.keep(pack)
        return ToOwnLevels()

    def keep(self, pack: Pack) -> None:
        if problems := [entry.problem for entry in pack.entries if entry.problem]:
            raise FileProblem(joined(problems, "\n"))
        if not pack.steps:
            raise FileProblem(_("{name}: it holds no levels or hand-ins.", name=pack.path))
        for level in self.services.storage.unkept(pack.levels):
            self.services.storage.keep_level(level)


def send(
    services: Services, name: str, suffix: str, data: bytes, title: Text, advice: Text
) -> Effect:
    """Saves a file, and says where it is."""
    parcel, platform = (
        services.storage.outbox.send(Folder.TEACHING, name, suffix, data),
        services.platform,
    )
    if not parcel.where:
        return MessageBox(_("Your file is not ready yet"), parcel.news)
    answers = folder_answer(platform, parcel.where)
    if platform.can_reveal and suffix != ".zip":
        opening = Call(platform.reveal, parcel.where)
        answers.append(Answer("open-it", _("Open it"), opening, closes=False))
    return MessageBox(title, joined([advice, verbatim(parcel.where)], "\n\n"), [*answers, OK])


def save_worksheet(services: Services, name: Text, items: Sequence[Item]) -> Effect:
    from nnsim.printing.worksheet import making_worksheet

    def job() -> Job[Effect]:
        page = yield from making_worksheet(name, items)
        advice = _("Open it, and print it from the browser. The answer key has its own page.")
        file = str(_("{title} worksheet", title=name))
        return send(services, file, ".html", page, _("The worksheet is saved"), advice)

    progress = _("{done} of {count} finished", count=len(items))
    return Waiting(_("Working out the answer key"), job(), progress)
