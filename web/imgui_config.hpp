#pragma once

// WebGL cannot draw from a base vertex, so 16-bit indices would break a large figure.
#define ImDrawIdx unsigned int
#define IMGUI_IMPL_OPENGL_ES3
#define IMGUI_DISABLE_DEMO_WINDOWS
#define IMGUI_DISABLE_DEBUG_TOOLS
#define IMGUI_DISABLE_FILE_FUNCTIONS
#define IMGUI_DEFINE_MATH_OPERATORS
