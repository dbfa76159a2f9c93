/* The release. The Makefile reads it from here. */
#pragma once

#define CYCLORAMA_RELEASE "0.2.0"
