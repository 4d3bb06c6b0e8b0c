"""SDL cannot grab a Mac's keyboard, so the kiosk asks the system to switch its shortcuts off."""

import ctypes
from ctypes import CFUNCTYPE, c_char_p, c_void_p

# NSApplicationPresentationOptions. Without the Apple menu, Cmd+Shift+Q logs nobody out.
HIDE_DOCK, HIDE_MENU_BAR, NO_APPLE_MENU = 1 << 1, 1 << 3, 1 << 4
NO_SWITCHING, NO_FORCE_QUIT, NO_LOGGING_OUT, NO_HIDING = 1 << 5, 1 << 6, 1 << 7, 1 << 8
KIOSK = (
    HIDE_DOCK
    | HIDE_MENU_BAR
    | NO_APPLE_MENU
    | NO_SWITCHING
    | NO_FORCE_QUIT
    | NO_LOGGING_OUT
    | NO_HIDING
)


def switch_off_shortcuts() -> None:
    """It holds while the game is in front, and ends with it."""
    objc = ctypes.CDLL("/usr/lib/libobjc.A.dylib")
    find_class = CFUNCTYPE(c_void_p, c_char_p)(("objc_getClass", objc))
    selector = CFUNCTYPE(c_void_p, c_char_p)(("sel_registerName", objc))
    send = CFUNCTYPE(c_void_p, c_void_p, c_void_p, c_void_p)(("objc_msgSend", objc))
    app = send(find_class(b"NSApplication"), selector(b"sharedApplication"), None)
    send(app, selector(b"setPresentationOptions:"), KIOSK)
    # Cmd+H and Cmd+M belong to the game's own menus.
    send(app, selector(b"setMainMenu:"), send(find_class(b"NSMenu"), selector(b"new"), None))
