#pragma once

namespace npuscope {

class MainWindow;

/// The panes for HCCL's task graphs and for measured communication. The findings pane must be there already.
void addCollectiveDocks(MainWindow& window);

} // namespace npuscope
