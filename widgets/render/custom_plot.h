#pragma once

// QCustomPlot's header is slow to compile, so only source files include this. It also needs Qt's keywords.

#define signals Q_SIGNALS
#define foreach Q_FOREACH
#include <qcustomplot.h>
#undef foreach
#undef signals
