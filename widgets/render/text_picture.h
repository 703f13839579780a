#pragma once

#include "widgets/render/picture.h"

class QTextBrowser;

namespace npuscope {

/// A picture of the whole text of `browser`, without directories and host addresses.
Picture makeTextPicture(const QTextBrowser& browser);

} // namespace npuscope
