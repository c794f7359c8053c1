#pragma once

// OpenGL's types and constants. Its functions are all found at run time.
#include <KHR/khrplatform.h>
#ifndef APIENTRY
#define APIENTRY KHRONOS_APIENTRY  // or the next header would bring in windows.h and its macros
#endif
#include <GL/glcorearb.h>
