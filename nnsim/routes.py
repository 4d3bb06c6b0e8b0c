"""Which scene each destination opens. Scenes load on first use, which keeps the start quick."""

from nnsim.scene_stack import SceneStack
from nnsim.ui import destinations as to
from nnsim.ui.effects import Effect


def route(stack: SceneStack, destination: to.Destination) -> Effect:
    match destination:
        case to.ToTitle():
            from nnsim.scenes.title import Title

            return stack.open(Title).enter()
        case to.ToPictures(pictures):
            from nnsim.scenes.pictures.studio import Studio

            return stack.open(Studio).start_with(pictures)
        case to.ToPicturePlay():
            from nnsim.scenes.pictures.play import PicturePlay

            return stack.open(PicturePlay).enter()
        case to.ToSandbox(start):
            from nnsim.scenes.workbench.sandbox import Sandbox

            return stack.open(Sandbox).start_with(start)
        case to.ToLessons():
            from nnsim.scenes.learn.lesson import LessonScene
            from nnsim.scenes.learn.menu import LessonMenu

            return stack.open(LessonMenu, instead_of=LessonScene).enter()
        case to.ToLesson(link, is_alone):
            from nnsim.scenes.learn.lesson import LessonScene

            return stack.open(LessonScene).read(link, is_alone)
        case to.ToChallenges(pack, visitor, first, marking):
            from nnsim.scenes.levels.challenges import Challenges

            scene = stack.open(Challenges)
            return scene.offer_to_carry_on(visitor, marking) if visitor else scene.show(pack, first)
        case to.ToLevel():
            from nnsim.scenes.levels.play import LevelScene

            return stack.open(LevelScene).play(destination)
        case to.ToLevelMaker(source, is_copy):
            from nnsim.scenes.levels.maker import LevelMaker

            return stack.open(LevelMaker).start_from(source, is_copy)
        case to.ToDesk():
            from nnsim.scenes.teacher.desk import Desk

            return stack.open(Desk).enter()
        case to.ToOwnLevels():
            from nnsim.scenes.teacher.own_levels import OwnLevels

            return stack.open(OwnLevels).enter()
        case to.ToPackMaker():
            from nnsim.scenes.teacher.pack_maker import PackMaker

            return stack.open(PackMaker).enter()
        case to.ToMarks(pile):
            from nnsim.scenes.teacher.marks import Marks

            return stack.open(Marks).add(pile)
        case to.ToGallery(pupils, heading):
            from nnsim.scenes.teacher.gallery import Gallery

            return stack.open(Gallery).show(pupils, heading)
        case to.ToCompare(setup, slice):
            from nnsim.scenes.compare import Compare

            return stack.open(Compare).compare(setup, slice)
        case to.ToArcade():
            from nnsim.scenes.arcade.hub import Arcade

            return stack.open(Arcade).enter()
        case to.ToFence():
            from nnsim.scenes.arcade.fence import FenceScene

            return stack.open(FenceScene).enter()
        case to.ToStorm():
            from nnsim.scenes.arcade.storm import StormScene

            return stack.open(StormScene).enter()
        case to.ToRace():
            from nnsim.scenes.arcade.race import RaceScene

            return stack.open(RaceScene).enter()
        case to.ToAttractLoop(config):
            from nnsim.scenes.kiosk.attract import Attract

            return stack.open(Attract).advertise(config)
        case to.ToTiles(config):
            from nnsim.scenes.kiosk.attract import Attract
            from nnsim.scenes.kiosk.tiles import Tiles

            return stack.open(Tiles, instead_of=Attract).offer(config)
        case to.ToFreePlay():
            from nnsim.scenes.workbench.free_play import FreePlay

            return stack.open(FreePlay).enter()
        case to.ToLevelMap(pack):
            from nnsim.scenes.levels.map import LevelMap

            return stack.open(LevelMap).show(pack)
        case to.ToDrawing():
            from nnsim.scenes.kiosk.draw import DrawingScene

            return stack.open(DrawingScene).enter()
        case to.ToTour():
            from nnsim.scenes.kiosk.tour import Tour

            return stack.open(Tour).enter()
    raise LookupError(f"{destination} has no route.")
