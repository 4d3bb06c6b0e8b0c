/* All of pygame as one module, with its SSE2 blitters, which Emscripten turns into WebAssembly's
   own vector instructions. pygame leaves them out there, and blends pixel by pixel. */
#include <Python.h>
#include <SDL.h>
#define SDL_HasSSE2() 1

#include "base.c"
#include "simd_surface_fill_avx2.c"
#include "simd_surface_fill_sse2.c"

/* These two files define again what the blitters have defined. */
#define pg_has_avx2 has_avx2_again
#define pg_avx2_at_runtime_but_uncompiled avx2_uncompiled_again
#define pg_sse2_at_runtime_but_uncompiled sse2_uncompiled_again
#define pg_neon_at_runtime_but_uncompiled neon_uncompiled_again
#include "simd_transform_avx2.c"
#include "simd_transform_sse2.c"
