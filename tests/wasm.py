"""Stands in for what the desktop's platform needs and the WebAssembly pygame leaves out."""

from types import SimpleNamespace

import pygame

clipboard = [""]
pygame.scrap = SimpleNamespace(put_text=clipboard.append, get_text=lambda: clipboard[-1])
pygame._sdl2.controller = SimpleNamespace(init=lambda: None)
pygame._sdl2.sdl2 = SimpleNamespace(error=pygame.error)
pygame.key.set_repeat = lambda *_: None  # it needs a timer thread
