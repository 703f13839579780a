<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>npuscope::AnalysisPane</name>
    <message>
        <source>Replay with Changes…</source>
        <translation>修改后重放…</translation>
    </message>
    <message>
        <source>Analysis</source>
        <translation>分析</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Cores</source>
        <translation>计算核</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Critical Path</source>
        <translation>关键路径</translation>
    </message>
    <message>
        <source>Overlap</source>
        <translation>通信掩盖</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>What If</source>
        <translation>假设分析</translation>
    </message>
</context>
<context>
    <name>npuscope::AnalysisState</name>
    <message>
        <source>Open a run to see where its time went and what to try first.</source>
        <translation>打开一次运行，查看时间花在了哪里，以及应先尝试什么。</translation>
    </message>
    <message>
        <source>Analysing… %1%</source>
        <translation>正在分析… %1%</translation>
    </message>
    <message>
        <source>Analysing…</source>
        <translation>正在分析…</translation>
    </message>
    <message>
        <source>What to analyse</source>
        <translation>分析范围</translation>
    </message>
    <message>
        <source>What to analyse. Drag along the ruler to analyse a range.</source>
        <translation>分析范围。沿标尺拖动可分析一段区间。</translation>
    </message>
    <message>
        <source>Whole run</source>
        <translation>整次运行</translation>
    </message>
    <message>
        <source>Selection</source>
        <translation>选区</translation>
    </message>
</context>
<context>
    <name>npuscope::Banner</name>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>npuscope::CompareWindow</name>
    <message>
        <source>Comparison</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>What to compare</source>
        <translation>对比范围</translation>
    </message>
    <message>
        <source>What makes a row</source>
        <translation>行的划分方式</translation>
    </message>
    <message>
        <source>By name</source>
        <translation>按名称</translation>
    </message>
    <message>
        <source>By type</source>
        <translation>按类型</translation>
    </message>
    <message>
        <source>By shape</source>
        <translation>按 Shape</translation>
    </message>
    <message>
        <source>Swap A and B</source>
        <translation>交换 A 和 B</translation>
    </message>
    <message>
        <source>Kernel in A</source>
        <translation>A 中的算子</translation>
    </message>
    <message>
        <source>Kernel in B</source>
        <translation>B 中的算子</translation>
    </message>
    <message>
        <source>Pair</source>
        <translation>配对</translation>
    </message>
    <message>
        <source>Keep Apart</source>
        <translation>取消配对</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>Reading… %1%</source>
        <translation>正在读取… %1%</translation>
    </message>
    <message>
        <source>Whole runs</source>
        <translation>整次运行</translation>
    </message>
    <message>
        <source>Comparing…</source>
        <translation>正在对比…</translation>
    </message>
    <message>
        <source>A: %1</source>
        <translation>A：%1</translation>
    </message>
    <message>
        <source>B: %1</source>
        <translation>B：%1</translation>
    </message>
</context>
<context>
    <name>npuscope::ComparisonWindow</name>
    <message>
        <source>Export Table…</source>
        <translation>导出表格…</translation>
    </message>
</context>
<context>
    <name>npuscope::CostPane</name>
    <message>
        <source>Costs</source>
        <translation>开销</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>Moves</source>
        <translation>搬运</translation>
    </message>
    <message>
        <source>By name</source>
        <translation>按名称</translation>
    </message>
    <message>
        <source>On the model</source>
        <translation>模型估算</translation>
    </message>
    <message>
        <source>By pipe</source>
        <translation>按流水线</translation>
    </message>
    <message>
        <source>By instruction</source>
        <translation>按指令</translation>
    </message>
    <message>
        <source>Bottleneck</source>
        <translation>瓶颈</translation>
    </message>
    <message>
        <source>Pipes</source>
        <translation>流水线</translation>
    </message>
    <message>
        <source>Critical path</source>
        <translation>关键路径</translation>
    </message>
    <message>
        <source>All waits</source>
        <translation>全部等待</translation>
    </message>
    <message>
        <source>Buffers</source>
        <translation>缓冲区</translation>
    </message>
    <message>
        <source>Operators Above Their Bounds</source>
        <translation>高于下界的算子</translation>
    </message>
    <message>
        <source>By shape</source>
        <translation>按 Shape</translation>
    </message>
    <message>
        <source>Each run</source>
        <translation>逐次执行</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>This run</source>
        <translation>本次运行</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>参数扫描</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>Bounds</source>
        <translation>下界</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>Curves</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>%1 model</source>
        <translation>%1 模型</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>Block 数</translation>
    </message>
    <message>
        <source>Launches</source>
        <translation>下发</translation>
    </message>
</context>
<context>
    <name>npuscope::CostViewTab</name>
    <message>
        <source>Adding up…</source>
        <translation>正在汇总…</translation>
    </message>
</context>
<context>
    <name>npuscope::CurveTab</name>
    <message>
        <source>%1, by repeats</source>
        <translation>%1，按 repeat 次数</translation>
    </message>
    <message>
        <source>Theoretical peak, %1</source>
        <translation>理论峰值 %1</translation>
    </message>
    <message>
        <source>ops/cycle</source>
        <translation>次运算/周期</translation>
    </message>
    <message>
        <source>B/cycle</source>
        <translation>字节/周期</translation>
    </message>
    <message>
        <source>Size in %1</source>
        <translation>大小（%1）</translation>
    </message>
    <message>
        <source> or </source>
        <translation> 或 </translation>
    </message>
    <message>
        <source>Curve Points</source>
        <translation>曲线数据点</translation>
    </message>
    <message>
        <source>Chip, path or dtype</source>
        <translation>芯片、通路或数据类型</translation>
    </message>
    <message>
        <source>Filter the curves</source>
        <translation>筛选曲线</translation>
    </message>
    <message>
        <source>Curves</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>Plot</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Points</source>
        <translation>数据点</translation>
    </message>
    <message>
        <source>Tick a curve.</source>
        <translation>请勾选一条曲线。</translation>
    </message>
    <message>
        <source>The measured points that the fit kept; rates between them are linear.</source>
        <translation>拟合时保留的实测点；两点之间的速率按线性插值。</translation>
    </message>
</context>
<context>
    <name>npuscope::FindingsPane</name>
    <message>
        <source>Collective: %1.</source>
        <translation>集合通信：%1。</translation>
    </message>
    <message>
        <source>The log&apos;s own verdict: %1.</source>
        <translation>日志自身的结论：%1。</translation>
    </message>
    <message>
        <source>Not checked: %1.</source>
        <translation>未检查：%1。</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>检查结果</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>And %1 more.</source>
        <translation>另有 %1 项。</translation>
    </message>
</context>
<context>
    <name>npuscope::FusionPane</name>
    <message>
        <source>Fused Nodes</source>
        <translation>融合节点</translation>
    </message>
    <message>
        <source>Nodes that passes made, with the operators that they replaced.</source>
        <translation>由融合规则生成的节点，以及被它们替换的算子。</translation>
    </message>
    <message>
        <source>No node names a pass or several original operators. A ge_onnx dump has these only if it was made with DUMP_GE_GRAPH=1.</source>
        <translation>没有节点记录了融合规则或多个原始算子。ge_onnx dump 只有在 DUMP_GE_GRAPH=1 时才包含这些信息。</translation>
    </message>
    <message>
        <source>Fused nodes</source>
        <translation>融合节点</translation>
    </message>
    <message>
        <source>Try a fusion</source>
        <translation>尝试融合</translation>
    </message>
    <message>
        <source>Passes</source>
        <translation>融合规则</translation>
    </message>
    <message>
        <source>Stages</source>
        <translation>编译阶段</translation>
    </message>
</context>
<context>
    <name>npuscope::GanttPane</name>
    <message>
        <source>Filter lanes</source>
        <translation>筛选泳道</translation>
    </message>
</context>
<context>
    <name>npuscope::GanttView</name>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
</context>
<context>
    <name>npuscope::GraphControls</name>
    <message>
        <source>Streams</source>
        <translation>流</translation>
    </message>
    <message>
        <source>Dataflow</source>
        <translation>数据流</translation>
    </message>
    <message>
        <source>Visible range</source>
        <translation>可见范围</translation>
    </message>
    <message>
        <source>Selection&apos;s neighbours</source>
        <translation>所选项的相邻项</translation>
    </message>
    <message>
        <source>Group when crowded</source>
        <translation>拥挤时分组</translation>
    </message>
    <message>
        <source>Single tasks</source>
        <translation>逐个任务</translation>
    </message>
    <message>
        <source>Group by name</source>
        <translation>按名称分组</translation>
    </message>
    <message>
        <source>Group by lane</source>
        <translation>按泳道分组</translation>
    </message>
    <message>
        <source>How many edges away from the selection</source>
        <translation>与所选项最多相隔几条边</translation>
    </message>
    <message>
        <source>Show Send and Recv Nodes</source>
        <translation>显示 Send 和 Recv 节点</translation>
    </message>
    <message>
        <source>Fold Quiet Runs</source>
        <translation>折叠无箭头的连续节点</translation>
    </message>
    <message>
        <source>Order Rows to Shorten Arrows</source>
        <translation>重排各行以缩短箭头</translation>
    </message>
    <message>
        <source>Unfold All Subgraphs</source>
        <translation>展开全部子图</translation>
    </message>
    <message>
        <source>Fold All Subgraphs</source>
        <translation>折叠全部子图</translation>
    </message>
    <message>
        <source>Options</source>
        <translation>选项</translation>
    </message>
    <message>
        <source>Fit</source>
        <translation>适应窗口</translation>
    </message>
    <message>
        <source>Show the whole graph</source>
        <translation>显示整张图</translation>
    </message>
    <message>
        <source>Whole graph</source>
        <translation>整张图</translation>
    </message>
    <message>
        <source>Ordered with the selection</source>
        <translation>与所选项有先后关系的</translation>
    </message>
</context>
<context>
    <name>npuscope::GraphPane</name>
    <message>
        <source>Laying out…</source>
        <translation>正在布局…</translation>
    </message>
    <message>
        <source>A compiled graph, a core list with its topo.json, a timeline with flows, or a kernel with flags would fill this pane.</source>
        <translation>打开编译图、带 topo.json 的核列表、带 flow 的时间线或带 Flag 的 Kernel 后，此面板才有内容。</translation>
    </message>
    <message>
        <source>Graph Nodes</source>
        <translation>图节点</translation>
    </message>
    <message>
        <source>Graph Events</source>
        <translation>图事件</translation>
    </message>
</context>
<context>
    <name>npuscope::GraphView</name>
    <message>
        <source>Streams and events</source>
        <translation>流与事件</translation>
    </message>
    <message>
        <source>Keep Only Its Neighbours</source>
        <translation>只保留其相邻项</translation>
    </message>
    <message>
        <source>Keep Only What It Waits For and Releases</source>
        <translation>只保留它等待和释放的节点</translation>
    </message>
    <message>
        <source>Add to or Take from the Fusion</source>
        <translation>加入或移出融合</translation>
    </message>
    <message>
        <source>Fold or Unfold</source>
        <translation>折叠或展开</translation>
    </message>
    <message>
        <source>Keep Only This Stream</source>
        <translation>只保留此流</translation>
    </message>
    <message>
        <source>Hide This Stream</source>
        <translation>隐藏此流</translation>
    </message>
    <message>
        <source>Show Everything</source>
        <translation>全部显示</translation>
    </message>
    <message>
        <source>No arrow touches these. Double-click to unfold them.</source>
        <translation>这些节点没有箭头相连。双击可展开。</translation>
    </message>
    <message>
        <source>Tasks</source>
        <translation>任务数</translation>
    </message>
    <message>
        <source>First start</source>
        <translation>最早开始</translation>
    </message>
    <message>
        <source>Last end</source>
        <translation>最晚结束</translation>
    </message>
    <message>
        <source>Double-click to zoom the timeline to them</source>
        <translation>双击可在时间线上缩放到这些任务</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Label</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Edges</source>
        <translation>边</translation>
    </message>
    <message>
        <source>Blocked for</source>
        <translation>阻塞时长</translation>
    </message>
</context>
<context>
    <name>npuscope::KernelEditor</name>
    <message>
        <source>Kernel</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>&amp;Undo</source>
        <translation>撤销(&amp;U)</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>重做(&amp;R)</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Cu&amp;t</source>
        <translation>剪切(&amp;T)</translation>
    </message>
    <message>
        <source>C&amp;opy</source>
        <translation>复制(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Paste</source>
        <translation>粘贴(&amp;P)</translation>
    </message>
    <message>
        <source>C&amp;lear Cells</source>
        <translation>清空单元格(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Add Row</source>
        <translation>添加行(&amp;A)</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>&amp;Duplicate Rows</source>
        <translation>创建行副本(&amp;D)</translation>
    </message>
    <message>
        <source>Duplicate</source>
        <translation>副本</translation>
    </message>
    <message>
        <source>Re&amp;move Rows</source>
        <translation>删除行(&amp;M)</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Move Rows Up</source>
        <translation>上移行</translation>
    </message>
    <message>
        <source>Up</source>
        <translation>上移</translation>
    </message>
    <message>
        <source>Move Rows Down</source>
        <translation>下移行</translation>
    </message>
    <message>
        <source>Down</source>
        <translation>下移</translation>
    </message>
    <message>
        <source>Add Column</source>
        <translation>添加列</translation>
    </message>
    <message>
        <source>The kernel was not changed: %1.</source>
        <translation>Kernel 未作修改：%1。</translation>
    </message>
</context>
<context>
    <name>npuscope::KernelModel</name>
    <message>
        <source>Cycles</source>
        <translation>周期数</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>no price</source>
        <translation>无法估算</translation>
    </message>
    <message>
        <source>%1 given</source>
        <translation>%1（给定）</translation>
    </message>
    <message>
        <source>%1 × %2</source>
        <translation>%1 × %2</translation>
    </message>
    <message>
        <source>set to %1 from outside the file</source>
        <translation>已从文件外部设为 %1</translation>
    </message>
</context>
<context>
    <name>npuscope::MainWindow</name>
    <message>
        <source>Collective</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>Go to</source>
        <translation>转到</translation>
    </message>
    <message>
        <source>Commands</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Type words of a command, in any order</source>
        <translation>输入命令中的词语，顺序不限，以空格分隔</translation>
    </message>
    <message>
        <source>Unsaved Markers</source>
        <translation>标记未保存</translation>
    </message>
    <message>
        <source>The markers have not been saved. Save them in a workspace?</source>
        <translation>标记尚未保存。是否保存到工作区？</translation>
    </message>
    <message>
        <source>%1 has changed on disk.</source>
        <translation>%1 已在磁盘上被修改。</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>重新加载</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Streams and Events</source>
        <translation>流与事件</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>开销</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>检查结果</translation>
    </message>
    <message>
        <source>All Findings</source>
        <translation>全部检查结果</translation>
    </message>
    <message>
        <source>Selection</source>
        <translation>选区</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Markers</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>Notices</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>All Notices</source>
        <translation>全部提示</translation>
    </message>
    <message>
        <source>Export in Progress</source>
        <translation>正在导出</translation>
    </message>
    <message>
        <source>&quot;%1&quot; has not finished. Quit and abort it?</source>
        <translation>“%1”尚未完成。要退出并中止吗？</translation>
    </message>
</context>
<context>
    <name>npuscope::ModelTab</name>
    <message>
        <source>Filter</source>
        <translation>筛选</translation>
    </message>
    <message>
        <source>Filter the model&apos;s instructions</source>
        <translation>筛选模型中的指令</translation>
    </message>
    <message>
        <source>Chip Model</source>
        <translation>芯片模型</translation>
    </message>
    <message>
        <source>Ideal costs on one %1 core at %2, with an L2 hit ratio of %3.</source>
        <translation>单个 %1 核在 %2 下的理想开销，L2 命中率为 %3。</translation>
    </message>
    <message>
        <source>%1 Double-click a dtype or size to change it.</source>
        <translation>%1双击数据类型或大小可修改。</translation>
    </message>
</context>
<context>
    <name>npuscope::OverviewStrip</name>
    <message>
        <source>Overview</source>
        <translation>总览</translation>
    </message>
    <message>
        <source>How busy the whole run is. Drag the frame to pan, or drag elsewhere to zoom.</source>
        <translation>整次运行的繁忙程度。拖动方框可平移，在别处拖动可缩放。</translation>
    </message>
</context>
<context>
    <name>npuscope::PassesTab</name>
    <message>
        <source>Fusion Passes</source>
        <translation>融合规则</translation>
    </message>
    <message>
        <source>Switch On or Off</source>
        <translation>开启或关闭</translation>
    </message>
    <message>
        <source>Save Switches…</source>
        <translation>保存开关…</translation>
    </message>
    <message>
        <source>In total</source>
        <translation>合计</translation>
    </message>
    <message>
        <source>By compiled graph</source>
        <translation>按编译图</translation>
    </message>
    <message>
        <source>Add the compiler&apos;s fusion_result.json, or a fusion switch file, to list the passes.</source>
        <translation>添加编译器输出的 fusion_result.json 或融合开关文件，即可列出融合规则。</translation>
    </message>
    <message>
        <source>A refusal is a match that the pass did not act on. A switch only requests; the compiler can overrule it.</source>
        <translation>“拒绝”指规则已匹配但未生效。开关只是请求，编译器可以不采纳。</translation>
    </message>
</context>
<context>
    <name>npuscope::PlotView</name>
    <message>
        <source>ops/cycle</source>
        <translation>次运算/周期</translation>
    </message>
    <message>
        <source>B/cycle</source>
        <translation>字节/周期</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Duration in cycles</source>
        <translation>耗时（周期）</translation>
    </message>
    <message>
        <source>Duration in ticks</source>
        <translation>耗时（tick）</translation>
    </message>
    <message>
        <source>Tasks</source>
        <translation>任务数</translation>
    </message>
</context>
<context>
    <name>npuscope::PredictionWindow</name>
    <message>
        <source>What If</source>
        <translation>假设分析</translation>
    </message>
    <message>
        <source>Remove scheduling delay</source>
        <translation>去除调度延迟</translation>
    </message>
    <message>
        <source>Double-click a factor to change it: 0.5 halves that kernel&apos;s time.</source>
        <translation>双击系数可修改：0.5 表示该算子的耗时减半。</translation>
    </message>
    <message>
        <source>A factor is a number from 0 to %1, such as 0.5.</source>
        <translation>系数应为 0 到 %1 之间的数，例如 0.5。</translation>
    </message>
    <message>
        <source>Replaying…</source>
        <translation>正在重放…</translation>
    </message>
    <message>
        <source>As %1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Prediction: %1</source>
        <translation>预测：%1</translation>
    </message>
</context>
<context>
    <name>npuscope::RecoveryStore</name>
    <message>
        <source>Unsaved work cannot be backed up: %1</source>
        <translation>无法备份未保存的工作：%1</translation>
    </message>
</context>
<context>
    <name>npuscope::ReportTab</name>
    <message>
        <source>A kernel&apos;s instructions.csv, or any trace, would fill this table.</source>
        <translation>打开 Kernel 的 instructions.csv 或任意 Trace 后，此表才有内容。</translation>
    </message>
</context>
<context>
    <name>npuscope::RooflineTab</name>
    <message>
        <source>%1: %2 operations a cycle, %3 a byte</source>
        <translation>%1：每周期 %2 次运算，每字节 %3 次</translation>
    </message>
    <message>
        <source>Adding up…</source>
        <translation>正在汇总…</translation>
    </message>
    <message>
        <source>No operator here is a matmul, Add, Sub, Mul, RealDiv or Cast, whose arithmetic is known.</source>
        <translation>这里没有计算量已知的算子（矩阵乘、Add、Sub、Mul、RealDiv 或 Cast）。</translation>
    </message>
    <message>
        <source>A point for each operator and shape whose arithmetic is known, on one core. Click one to select it.</source>
        <translation>每个点代表计算量已知的一种算子及 Shape，按单核计。单击可选中。</translation>
    </message>
    <message>
        <source>Operations per byte loaded</source>
        <translation>每搬入一字节的运算次数</translation>
    </message>
    <message>
        <source>Operations per cycle</source>
        <translation>每周期运算次数</translation>
    </message>
    <message>
        <source>Matmuls</source>
        <translation>矩阵乘</translation>
    </message>
    <message>
        <source>Vector operators</source>
        <translation>Vector 算子</translation>
    </message>
    <message>
        <source>Cube roof, 16-bit</source>
        <translation>Cube 上限（16 位）</translation>
    </message>
    <message>
        <source>Vector roof, 16-bit</source>
        <translation>Vector 上限（16 位）</translation>
    </message>
</context>
<context>
    <name>npuscope::SearchBox</name>
    <message>
        <source>Search names and attributes</source>
        <translation>搜索名称和属性</translation>
    </message>
    <message>
        <source>Bad pattern</source>
        <translation>表达式有误</translation>
    </message>
    <message>
        <source>Match case</source>
        <translation>区分大小写</translation>
    </message>
    <message>
        <source>Whole word</source>
        <translation>全词匹配</translation>
    </message>
    <message>
        <source>Regular expression</source>
        <translation>正则表达式</translation>
    </message>
    <message>
        <source>Previous match (Shift+Enter)</source>
        <translation>上一个匹配项（Shift+Enter）</translation>
    </message>
    <message>
        <source>Next match (Enter)</source>
        <translation>下一个匹配项（Enter）</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>正在搜索…</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
</context>
<context>
    <name>npuscope::SelectionPane</name>
    <message>
        <source>Selection by Name</source>
        <translation>选区按名称统计</translation>
    </message>
    <message>
        <source>Selected Tasks</source>
        <translation>选区内的任务</translation>
    </message>
    <message>
        <source>Adding up…</source>
        <translation>正在汇总…</translation>
    </message>
    <message>
        <source>Drag along the ruler to select a range, or Shift+drag over the bars to select a box.</source>
        <translation>沿标尺拖动可选择区间，按住 Shift 在任务条上拖动可框选。</translation>
    </message>
    <message>
        <source>%1 on %2, clipped to the range of %3.</source>
        <translation>%2上的 %1，按 %3 的区间截取。</translation>
    </message>
    <message>
        <source>%1 Lanes that repeat others are left out.</source>
        <translation>%1已略去与其他泳道重复的泳道。</translation>
    </message>
    <message>
        <source>The tasks of this name, whole.</source>
        <translation>此名称的任务，未经截取。</translation>
    </message>
    <message>
        <source>All the tasks, whole. Pick a name above for its own.</source>
        <translation>全部任务，未经截取。在上方选择一个名称可只看它的任务。</translation>
    </message>
</context>
<context>
    <name>npuscope::Session</name>
    <message>
        <source>Opening %1</source>
        <translation>正在打开 %1</translation>
    </message>
    <message>
        <source>%1 was not opened, since markers were changed while it loaded. Open it again.</source>
        <translation>加载期间标记被修改，因此未打开 %1。请重新打开。</translation>
    </message>
    <message>
        <source>Adding %1</source>
        <translation>正在添加 %1</translation>
    </message>
    <message>
        <source>Reloading</source>
        <translation>正在重新加载</translation>
    </message>
    <message>
        <source>Applying the settings</source>
        <translation>正在应用设置</translation>
    </message>
    <message>
        <source>Scheduling</source>
        <translation>正在调度</translation>
    </message>
    <message>
        <source>Recovering unsaved work</source>
        <translation>正在恢复未保存的工作</translation>
    </message>
</context>
<context>
    <name>npuscope::StagesTab</name>
    <message>
        <source>Stage Changes</source>
        <translation>阶段间的变化</translation>
    </message>
    <message>
        <source>Compare with</source>
        <translation>对比对象</translation>
    </message>
    <message>
        <source>another stage</source>
        <translation>另一阶段</translation>
    </message>
    <message>
        <source>Choose a stage to see what was fused, added and removed in between.</source>
        <translation>选择一个阶段，查看两者之间融合、新增和删除了什么。</translation>
    </message>
    <message>
        <source>Open a dump&apos;s folder, or two of its files, to compare stages.</source>
        <translation>打开 dump 所在的文件夹或其中两个文件，即可对比编译阶段。</translation>
    </message>
    <message>
        <source>Reading %1…</source>
        <translation>正在读取 %1…</translation>
    </message>
    <message>
        <source>From %1 to %2: %3.</source>
        <translation>从 %1 到 %2：%3。</translation>
    </message>
</context>
<context>
    <name>npuscope::StatusLine</name>
    <message>
        <source>%1 on %2 over at least %3</source>
        <translation>%2上共 %1，历时至少 %3</translation>
    </message>
    <message>
        <source>%1 on %2 over %3</source>
        <translation>%2上共 %1，历时 %3</translation>
    </message>
    <message>
        <source>, and %1 elsewhere</source>
        <translation>，其他位置另有 %1</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Nothing is open</source>
        <translation>未打开任何内容</translation>
    </message>
</context>
<context>
    <name>npuscope::SummaryPane</name>
    <message>
        <source>Summary</source>
        <translation>概要</translation>
    </message>
</context>
<context>
    <name>npuscope::SweepTab</name>
    <message>
        <source>Ideal cycles</source>
        <translation>理想周期数</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>最优</translation>
    </message>
    <message>
        <source>Use</source>
        <translation>采用</translation>
    </message>
    <message>
        <source>Parameter %1</source>
        <translation>参数 %1</translation>
    </message>
    <message>
        <source>Values of parameter %1</source>
        <translation>参数 %1 的取值</translation>
    </message>
    <message>
        <source>1024, 4096  or  1..4  or  256..2048+256  or  1024..16384*2</source>
        <translation>1024, 4096  或  1..4  或  256..2048+256  或  1024..16384*2</translation>
    </message>
    <message>
        <source>Write the selected row&apos;s values into the kernel</source>
        <translation>将所选行的取值写入 Kernel</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>参数扫描</translation>
    </message>
    <message>
        <source>%1 cycles. %2</source>
        <translation>%1 周期。%2</translation>
    </message>
    <message>
        <source>(none)</source>
        <translation>（无）</translation>
    </message>
    <message>
        <source>Nothing to sweep: %1.</source>
        <translation>无法扫描：%1。</translation>
    </message>
    <message>
        <source>Sweeping…</source>
        <translation>正在扫描…</translation>
    </message>
    <message>
        <source>%1 A cross is a point with a fault.</source>
        <translation>%1叉号表示有问题的点。</translation>
    </message>
    <message>
        <source>Sweeping… %1%</source>
        <translation>正在扫描… %1%</translation>
    </message>
</context>
<context>
    <name>npuscope::TablePane</name>
    <message>
        <source>%1 The first million rows are listed; sorting and exporting cover all.</source>
        <translation>%1仅列出前一百万行；排序和导出涵盖全部行。</translation>
    </message>
    <message>
        <source>Search Results</source>
        <translation>搜索结果</translation>
    </message>
    <message>
        <source>Type in the search box to list the tasks whose name or attributes match.</source>
        <translation>在搜索框中输入，即可列出名称或属性匹配的任务。</translation>
    </message>
    <message>
        <source>Markers</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>Delete Marker</source>
        <translation>删除标记</translation>
    </message>
    <message>
        <source>Press M to mark the selection, or double-click the ruler to mark a time.</source>
        <translation>按 M 标记所选内容，或双击标尺标记某一时刻。</translation>
    </message>
    <message>
        <source>Click to go there, double-click a name to change it, or press Delete.</source>
        <translation>单击可跳转，双击名称可修改，按 Delete 可删除。</translation>
    </message>
    <message>
        <source>Notices</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>What was skipped, repaired or assumed while reading.</source>
        <translation>读取时跳过、修复或假定的内容。</translation>
    </message>
    <message>
        <source>Nothing was skipped, repaired or assumed.</source>
        <translation>没有跳过、修复或假定任何内容。</translation>
    </message>
</context>
<context>
    <name>npuscope::TaskTab</name>
    <message>
        <source>Task&apos;s Cost</source>
        <translation>任务开销</translation>
    </message>
    <message>
        <source>Save the Task&apos;s &amp;Kernel…</source>
        <translation>保存任务的 Kernel(&amp;K)…</translation>
    </message>
    <message>
        <source>Draw a Task&apos;s Pipes Under Its &amp;Bar</source>
        <translation>在任务条下方绘制其流水线(&amp;B)</translation>
    </message>
    <message>
        <source>Select a bar to hold it against the model.</source>
        <translation>选择一个任务条，与模型对照。</translation>
    </message>
</context>
<context>
    <name>npuscope::Tr</name>
    <message>
        <source>{} instruction</source>
        <translation>{} 条指令</translation>
    </message>
    <message>
        <source>{} task</source>
        <translation>{} 个任务</translation>
    </message>
    <message>
        <source>{} inferred edge</source>
        <translation>{} 条推断的边</translation>
    </message>
    <message>
        <source>{} kernel or collective</source>
        <translation>{} 个计算或通信算子</translation>
    </message>
    <message>
        <source>{} gap</source>
        <translation>{} 段空隙</translation>
    </message>
    <message>
        <source>{} other file</source>
        <translation>{} 个其他文件</translation>
    </message>
    <message>
        <source>{} CCU task</source>
        <translation>{} 个 CCU 任务</translation>
    </message>
    <message>
        <source>{} AIV or unreadable task</source>
        <translation>{} 个 AIV 或无法读取的任务</translation>
    </message>
    <message>
        <source>{} batch</source>
        <translation>{} 个批量任务</translation>
    </message>
    <message>
        <source>{} more finding</source>
        <translation>{} 项</translation>
    </message>
    <message>
        <source>{} more wait</source>
        <translation>{} 个</translation>
    </message>
    <message>
        <source>{} row</source>
        <translation>{} 行</translation>
    </message>
    <message>
        <source>{} time</source>
        <translation>{} 次</translation>
    </message>
    <message>
        <source>{} cell</source>
        <translation>{} 个单元格</translation>
    </message>
    <message>
        <source>{} step</source>
        <translation>{} 步</translation>
    </message>
    <message>
        <source>{} point</source>
        <translation>{} 个点</translation>
    </message>
    <message>
        <source>{} more row</source>
        <translation>{} 行</translation>
    </message>
    <message>
        <source>{} file</source>
        <translation>{} 个文件</translation>
    </message>
    <message>
        <source>{} piece</source>
        <translation>{} 个分片</translation>
    </message>
    <message>
        <source>{} lane</source>
        <translation>{} 条泳道</translation>
    </message>
    <message>
        <source>{} entry</source>
        <translation>{} 个条目</translation>
    </message>
    <message>
        <source>{} case</source>
        <translation>{} 个用例</translation>
    </message>
    <message>
        <source>{} core</source>
        <translation>{} 个核</translation>
    </message>
    <message>
        <source>{} collective</source>
        <translation>{} 次集合通信</translation>
    </message>
    <message>
        <source>{} notify</source>
        <translation>{} 个 Notify 信号</translation>
    </message>
    <message>
        <source>{} node</source>
        <translation>{} 个节点</translation>
    </message>
    <message>
        <source>{} edge</source>
        <translation>{} 条边</translation>
    </message>
    <message>
        <source>{} more is</source>
        <translation>{} 个节点</translation>
    </message>
    <message>
        <source>pass</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>fail</source>
        <translation>未通过</translation>
    </message>
    <message>
        <source>incomplete</source>
        <translation>检查不完整</translation>
    </message>
    <message>
        <source>Checks apply to a compiled graph, a kernel description, or the log of HCCL&apos;s checker.</source>
        <translation>检查适用于编译图、Kernel 描述或 HCCL 校验器的日志。</translation>
    </message>
    <message>
        <source>by hand</source>
        <translation>手动</translation>
    </message>
    <message>
        <source>hash</source>
        <translation>哈希</translation>
    </message>
    <message>
        <source>name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>type and shape</source>
        <translation>类型和 Shape</translation>
    </message>
    <message>
        <source>guess</source>
        <translation>猜测</translation>
    </message>
    <message>
        <source>only in A</source>
        <translation>仅在 A 中</translation>
    </message>
    <message>
        <source>only in B</source>
        <translation>仅在 B 中</translation>
    </message>
    <message>
        <source>from {} to {}{}</source>
        <translation>从 {} 变为 {}{}</translation>
    </message>
    <message>
        <source>Kernel time: {}{} ({}), an ideal cost on the {} model.</source>
        <translation>Kernel 耗时：{}{}（{}），为 {} 模型上的理想开销。</translation>
    </message>
    <message>
        <source>at least </source>
        <translation>至少 </translation>
    </message>
    <message>
        <source> No price for {}.</source>
        <translation>有 {}无法估算。</translation>
    </message>
    <message>
        <source> A deadlock stops {}.</source>
        <translation>死锁阻塞了 {}。</translation>
    </message>
    <message>
        <source> Cycles are given for {}.</source>
        <translation>有 {}的周期数是给定的。</translation>
    </message>
    <message>
        <source> {} is set to {}.</source>
        <translation>{} 已设为 {}。</translation>
    </message>
    <message>
        <source>No instruction takes any time.</source>
        <translation>所有指令都不耗时。</translation>
    </message>
    <message>
        <source>{} is the busiest pipe, at {:.0f}% of {}; no overlap could take the kernel below {}. The critical path has {}.</source>
        <translation>{0} 是最繁忙的流水线，在 {2}中占 {1:.0f}%；无论如何并行，Kernel 都不会少于 {3} 周期。关键路径含 {4}。</translation>
    </message>
    <message>
        <source>{} cycle</source>
        <translation>{} 周期</translation>
    </message>
    <message>
        <source>{} byte</source>
        <translation>{} 字节</translation>
    </message>
    <message>
        <source>{} element</source>
        <translation>{} 个元素</translation>
    </message>
    <message>
        <source>{} idle, summed over {}.</source>
        <translation>空闲 {}，为 {}之和。</translation>
    </message>
    <message>
        <source>{} device</source>
        <translation>{} 个设备</translation>
    </message>
    <message>
        <source>{} With no dependencies, the split by cause is unknown. {}</source>
        <translation>{}没有依赖信息，无法按原因拆分。{}</translation>
    </message>
    <message>
        <source> {} waits for a predecessor{}, and {} for the scheduler.</source>
        <translation>其中 {} 在等待前驱任务{}，{} 在等待调度。</translation>
    </message>
    <message>
        <source> or a launch</source>
        <translation>或下发</translation>
    </message>
    <message>
        <source> For {}, no edge tells.</source>
        <translation>另有 {} 没有边可说明原因。</translation>
    </message>
    <message>
        <source> {} started before a dependency ended, which counts as a negative wait.</source>
        <translation>有 {}在其依赖结束前就已开始，计为负的等待。</translation>
    </message>
    <message>
        <source>notifies</source>
        <translation>Notify</translation>
    </message>
    <message>
        <source>shortest bar</source>
        <translation>最短的任务条</translation>
    </message>
    <message>
        <source>AI CPU</source>
        <translation>AI CPU</translation>
    </message>
    <message>
        <source>cast</source>
        <translation>类型转换</translation>
    </message>
    <message>
        <source>layout change</source>
        <translation>格式转换</translation>
    </message>
    <message>
        <source>few blocks</source>
        <translation>Block 数少</translation>
    </message>
    <message>
        <source>its lane</source>
        <translation>同一泳道</translation>
    </message>
    <message>
        <source>a dependency</source>
        <translation>依赖</translation>
    </message>
    <message>
        <source>a signal</source>
        <translation>信号</translation>
    </message>
    <message>
        <source>its launch</source>
        <translation>下发</translation>
    </message>
    <message>
        <source>{}: {} compute, {} data wait, {} {} wait and {} front gap make up the span of {}.</source>
        <translation>共 {0}：计算 {1}、等待数据 {2}、等待{4} {3}、起始空隙 {5}，合为总时长 {6}。</translation>
    </message>
    <message>
        <source>lane</source>
        <translation>泳道</translation>
    </message>
    <message>
        <source>core</source>
        <translation>核</translation>
    </message>
    <message>
        <source> With no edges, the path keeps to one lane.</source>
        <translation>没有边，路径只能沿一条泳道。</translation>
    </message>
    <message>
        <source> None of it rests on inferred edges.</source>
        <translation>路径不依赖任何推断的边。</translation>
    </message>
    <message>
        <source>{} Its first {} ({}) rests on {}.</source>
        <translation>{}路径的前 {}（{}）依赖 {}。</translation>
    </message>
    <message>
        <source> per device</source>
        <translation>（每设备）</translation>
    </message>
    <message>
        <source>The run</source>
        <translation>本次运行</translation>
    </message>
    <message>
        <source>the selection</source>
        <translation>选区</translation>
    </message>
    <message>
        <source>The selection</source>
        <translation>选区</translation>
    </message>
    <message>
        <source>{} takes {}{}{}.</source>
        <translation>{}耗时 {}{}{}。</translation>
    </message>
    <message>
        <source>, as {}</source>
        <translation>（{}）</translation>
    </message>
    <message>
        <source> A replay predicts that making it 10% faster saves {}.</source>
        <translation>重放预测：将其加速 10% 可节省 {}。</translation>
    </message>
    <message>
        <source> A replay predicts that making it 10% faster saves nothing.</source>
        <translation>重放预测：将其加速 10% 不会节省时间。</translation>
    </message>
    <message>
        <source>Prediction, not a measurement: with {}, {} would take {}</source>
        <translation>以下是预测，并非实测：在“{}”的条件下，{}将耗时 {}</translation>
    </message>
    <message>
        <source>, as it does now.</source>
        <translation>，与现在相同。</translation>
    </message>
    <message>
        <source>.</source>
        <translation>。</translation>
    </message>
    <message>
        <source>{} in place of {}, which is {} ({}) {}.</source>
        <translation>{0}，现为 {1}，{4} {2}（{3}）。</translation>
    </message>
    <message>
        <source>less</source>
        <translation>减少</translation>
    </message>
    <message>
        <source>more</source>
        <translation>增加</translation>
    </message>
    <message>
        <source> (assumed)</source>
        <translation>（假定）</translation>
    </message>
    <message>
        <source>From</source>
        <translation>起点</translation>
    </message>
    <message>
        <source>, </source>
        <translation>，</translation>
    </message>
    <message>
        <source>{}{}line {}</source>
        <translation>{}{}第 {} 行</translation>
    </message>
    <message>
        <source>{}{}byte {}</source>
        <translation>{}{}第 {} 字节</translation>
    </message>
    <message>
        <source>{}
and {} more</source>
        <translation>{}
另有 {} 项</translation>
    </message>
    <message>
        <source>rank {}, {} {}</source>
        <translation>Rank {}，{} {}</translation>
    </message>
    <message>
        <source>stream</source>
        <translation>流</translation>
    </message>
    <message>
        <source>queue</source>
        <translation>队列</translation>
    </message>
    <message>
        <source>, CCU queue {}</source>
        <translation>，CCU 队列 {}</translation>
    </message>
    <message>
        <source>, node {}</source>
        <translation>，节点 {}</translation>
    </message>
    <message>
        <source>, index {}</source>
        <translation>，序号 {}</translation>
    </message>
    <message>
        <source> {} rank {}</source>
        <translation>（{} Rank {}）</translation>
    </message>
    <message>
        <source>to</source>
        <translation>发往</translation>
    </message>
    <message>
        <source>from</source>
        <translation>来自</translation>
    </message>
    <message>
        <source> over </source>
        <translation>，链路为 </translation>
    </message>
    <message>
        <source>{} to {}</source>
        <translation>{} → {}</translation>
    </message>
    <message>
        <source>, and </source>
        <translation>，另有 </translation>
    </message>
    <message>
        <source>{} more slice</source>
        <translation>{} 个切片</translation>
    </message>
    <message>
        <source>, and slices that are not listed</source>
        <translation>，以及未列出的切片</translation>
    </message>
    <message>
        <source>reduced with bytes that nothing wrote</source>
        <translation>与从未写入的字节做了归约</translation>
    </message>
    <message>
        <source>with an origin counted twice</source>
        <translation>有一个来源被重复计入</translation>
    </message>
    <message>
        <source>reduced by different operations</source>
        <translation>由不同的运算归约</translation>
    </message>
    <message>
        <source>writes</source>
        <translation>写入</translation>
    </message>
    <message>
        <source>reads</source>
        <translation>读取</translation>
    </message>
    <message>
        <source>, all that is used of that buffer</source>
        <translation>，即该缓冲区用到的全部范围</translation>
    </message>
    <message>
        <source>. Map of [0, {}), X for both: {}</source>
        <translation>。[0, {}) 的示意图（X 表示两者都访问）：{}</translation>
    </message>
    <message>
        <source>{} and {}, and nothing orders them; both touch {}{}</source>
        <translation>{}，{}，两者没有先后约束，却都访问 {}{}</translation>
    </message>
    <message>
        <source>uses {}, which no buffer can hold</source>
        <translation>使用了 {}，任何缓冲区都无法容纳</translation>
    </message>
    <message>
        <source>uses {}, and the buffer has only {}</source>
        <translation>使用了 {}，而缓冲区只有 {}</translation>
    </message>
    <message>
        <source>has a source and a target that overlap in {}</source>
        <translation>的源和目的在 {} 重叠</translation>
    </message>
    <message>
        <source>moves {} to {}, which differ in size</source>
        <translation>将 {} 搬运到 {}，两者大小不同</translation>
    </message>
    <message>
        <source>deadlock:</source>
        <translation>死锁：</translation>
    </message>
    <message>
        <source> {} needs {}</source>
        <translation>{} 需要 {}</translation>
    </message>
    <message>
        <source> for </source>
        <translation> 发出的 </translation>
    </message>
    <message>
        <source> (a signal with {} than posts)</source>
        <translation>（该信号的 Wait 比 Post 多 {}）</translation>
    </message>
    <message>
        <source>, which lies behind the first wait</source>
        <translation>，而后者排在第一个 Wait 之后</translation>
    </message>
    <message>
        <source>, which lies behind the next wait;</source>
        <translation>，而后者排在下一个 Wait 之后；</translation>
    </message>
    <message>
        <source>bytes</source>
        <translation>字节</translation>
    </message>
    <message>
        <source>repeats</source>
        <translation>次 repeat</translation>
    </message>
    <message>
        <source>elements</source>
        <translation>元素</translation>
    </message>
    <message>
        <source>a number or name is missing</source>
        <translation>缺少数字或名称</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a number</source>
        <translation>“{}”不是数字</translation>
    </message>
    <message>
        <source>no PARAM, LET or REPEAT above defines &quot;{}&quot;</source>
        <translation>上方没有 PARAM、LET 或 REPEAT 定义“{}”</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is none of ceil, floor, min and max</source>
        <translation>“{}”不是 ceil、floor、min 或 max</translation>
    </message>
    <message>
        <source>{} takes two values; in a CSV, quote a cell that holds a comma</source>
        <translation>{} 需要两个值；在 CSV 中，含逗号的单元格须加引号</translation>
    </message>
    <message>
        <source>a bracket never closes</source>
        <translation>括号未闭合</translation>
    </message>
    <message>
        <source>it must be from 0 to {}</source>
        <translation>取值须在 0 到 {} 之间</translation>
    </message>
    <message>
        <source>{} at line {} on {}</source>
        <translation>{2} 上第 {1} 行的 {0}</translation>
    </message>
    <message>
        <source>flag</source>
        <translation>Flag</translation>
    </message>
    <message>
        <source>tensor</source>
        <translation>张量</translation>
    </message>
    <message>
        <source>compute</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>load</source>
        <translation>搬入</translation>
    </message>
    <message>
        <source>store</source>
        <translation>搬出</translation>
    </message>
    <message>
        <source>To capture shapes, profile with record_shapes=True and profiler_level=Level1 in torch_npu, or with msprof --task-time=l1, and open the folder that holds kernel_details.csv or op_summary.</source>
        <translation>要采集 Shape，请在 torch_npu 中设置 record_shapes=True 和 profiler_level=Level1，或使用 msprof --task-time=l1，然后打开包含 kernel_details.csv 或 op_summary 的文件夹。</translation>
    </message>
    <message>
        <source>a sweep has at most {}</source>
        <translation>一次扫描最多 {}</translation>
    </message>
    <message>
        <source>; it has become part of &quot;{}&quot;</source>
        <translation>；它已并入“{}”</translation>
    </message>
    <message>
        <source>; did you mean &quot;{}&quot;?</source>
        <translation>；是否要找“{}”？</translation>
    </message>
    <message>
        <source>The boundary of {} is not valid.</source>
        <translation>这 {}的边界无效。</translation>
    </message>
    <message>
        <source>{} can be fused.</source>
        <translation>这 {}可以融合。</translation>
    </message>
    <message>
        <source>{} cannot be fused, since this path leaves them and returns: {}</source>
        <translation>这 {}不能融合，因为以下路径离开它们后又返回：{}</translation>
    </message>
    <message>
        <source>its own name</source>
        <translation>规则名</translation>
    </message>
    <message>
        <source>the default</source>
        <translation>默认值</translation>
    </message>
    <message>
        <source>fused</source>
        <translation>融合</translation>
    </message>
    <message>
        <source>replaced</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>added</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>removed</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>{} fused from {}, {} replaced, {} added, {} removed</source>
        <translation>{1}融合为 {0} 个，替换 {2} 个，新增 {3} 个，删除 {4} 个</translation>
    </message>
    <message>
        <source>{} waits for {}, and nothing in this capture sends it</source>
        <translation>{} 等待 {}，但本次捕获中没有节点发送它</translation>
    </message>
    <message>
        <source>{} sends {}, and nothing in this capture waits for it</source>
        <translation>{} 发送 {}，但本次捕获中没有节点等待它</translation>
    </message>
    <message>
        <source>{} waits for {}, and nothing sends it</source>
        <translation>{} 等待 {}，但没有节点发送它</translation>
    </message>
    <message>
        <source>{} sends {}, and nothing waits for it</source>
        <translation>{} 发送 {}，但没有节点等待它</translation>
    </message>
    <message>
        <source>{} (stream {})</source>
        <translation>{}（流 {}）</translation>
    </message>
    <message>
        <source>{} (on no stream)</source>
        <translation>{}（不在任何流上）</translation>
    </message>
    <message>
        <source>it holds the raw records, which come before files made from them</source>
        <translation>它包含原始记录，优先于由其生成的文件</translation>
    </message>
    <message>
        <source>torch_npu&apos;s timeline has Python, CANN and the device</source>
        <translation>torch_npu 的时间线包含 Python、CANN 和设备侧</translation>
    </message>
    <message>
        <source>torch_npu&apos;s database has Python, CANN and the device</source>
        <translation>torch_npu 的数据库包含 Python、CANN 和设备侧</translation>
    </message>
    <message>
        <source>msprof&apos;s timeline has CANN and the device</source>
        <translation>msprof 的时间线包含 CANN 和设备侧</translation>
    </message>
    <message>
        <source>a trace shows more than the other files</source>
        <translation>Trace 比其他文件的信息更多</translation>
    </message>
    <message>
        <source>msprof&apos;s database has CANN and the device, and there is no full JSON timeline</source>
        <translation>msprof 的数据库包含 CANN 和设备侧，且没有完整的 JSON 时间线</translation>
    </message>
    <message>
        <source>there is no full timeline or database, and this table has the kernels</source>
        <translation>没有完整的时间线或数据库，而此表包含各算子</translation>
    </message>
    <message>
        <source>there is no full timeline or database, and this table has every device task</source>
        <translation>没有完整的时间线或数据库，而此表包含全部设备任务</translation>
    </message>
    <message>
        <source>nothing else here is a timeline</source>
        <translation>这里的其他文件都不是时间线</translation>
    </message>
    <message>
        <source>there is no timeline, so these dependencies are shown as a graph</source>
        <translation>没有时间线，因此以图的形式显示这些依赖</translation>
    </message>
    <message>
        <source>it holds the raw records nearest the top of the folder</source>
        <translation>它包含最靠近文件夹顶层的原始记录</translation>
    </message>
    <message>
        <source>it is the largest of its kind here</source>
        <translation>它是这里同类文件中最大的</translation>
    </message>
    <message>
        <source>it is the newest export here</source>
        <translation>它是这里最新的导出</translation>
    </message>
    <message>
        <source>it was opened by name</source>
        <translation>它是指名打开的</translation>
    </message>
    <message>
        <source>it is the only timeline of its folder</source>
        <translation>它是所在文件夹中唯一的时间线</translation>
    </message>
    <message>
        <source>; it is the first of the {} of a split export</source>
        <translation>；它是分片导出的 {}中的第一个</translation>
    </message>
    <message>
        <source>{} ({} with an error from HCCL&apos;s checker)</source>
        <translation>{}（其中 {} 个被 HCCL 校验器报错）</translation>
    </message>
    <message>
        <source>the file is empty</source>
        <translation>文件为空</translation>
    </message>
    <message>
        <source>; </source>
        <translation>；</translation>
    </message>
    <message>
        <source>; and folders, zip and tar archives of these</source>
        <translation>；以及包含这些文件的文件夹、zip 和 tar 压缩包</translation>
    </message>
    <message>
        <source>the files do not tell the core clock; times are turned into cycles at {}</source>
        <translation>文件未给出核的时钟频率；时间按 {} 换算为周期</translation>
    </message>
    <message>
        <source>this capture has only raw data, and was never exported. {} run msprof --export=on --output=&quot;{}&quot;, or for torch_npu call torch_npu.profiler.profiler.analyse(&quot;{}&quot;)</source>
        <translation>这份采集数据只有原始数据，尚未导出。{}运行 msprof --export=on --output=&quot;{}&quot;；若为 torch_npu，则调用 torch_npu.profiler.profiler.analyse(&quot;{}&quot;)</translation>
    </message>
    <message>
        <source>Unpack it, and on a machine with CANN</source>
        <translation>请先解压，再在装有 CANN 的机器上</translation>
    </message>
    <message>
        <source>On a machine with CANN</source>
        <translation>请在装有 CANN 的机器上</translation>
    </message>
    <message>
        <source>msprof&apos;s task_time CSV</source>
        <translation>msprof 的 task_time CSV</translation>
    </message>
    <message>
        <source>torch_npu&apos;s kernel_details CSV</source>
        <translation>torch_npu 的 kernel_details CSV</translation>
    </message>
    <message>
        <source>msprof&apos;s op_summary CSV</source>
        <translation>msprof 的 op_summary CSV</translation>
    </message>
    <message>
        <source>only an order and no times</source>
        <translation>只有顺序，没有时间</translation>
    </message>
    <message>
        <source>estimated from the ends of {} shared with {}</source>
        <translation>根据与 {1} 共有的 {0}的结束时刻估计</translation>
    </message>
    <message>
        <source>estimated from {} to and from {}, within {} us</source>
        <translation>根据与 {1} 之间往返的 {0}估计，误差在 {2} us 以内</translation>
    </message>
    <message>
        <source>further problems are not listed</source>
        <translation>其余问题未列出</translation>
    </message>
    <message>
        <source>notice</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>warning</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>{} notice</source>
        <translation>{} 条提示</translation>
    </message>
    <message>
        <source>{} warning</source>
        <translation>{} 个警告</translation>
    </message>
    <message>
        <source>{} error</source>
        <translation>{} 个错误</translation>
    </message>
    <message>
        <source>dependency</source>
        <translation>依赖</translation>
    </message>
    <message>
        <source>sync</source>
        <translation>同步</translation>
    </message>
    <message>
        <source>data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>launch</source>
        <translation>下发</translation>
    </message>
    <message>
        <source>flow</source>
        <translation>连线</translation>
    </message>
    <message>
        <source>stated</source>
        <translation>明确给出</translation>
    </message>
    <message>
        <source>inferred</source>
        <translation>推断</translation>
    </message>
    <message>
        <source>ambiguous</source>
        <translation>有歧义</translation>
    </message>
    <message>
        <source>cube core</source>
        <translation>Cube 核</translation>
    </message>
    <message>
        <source>vector core</source>
        <translation>Vector 核</translation>
    </message>
    <message>
        <source>mixed core</source>
        <translation>混合核</translation>
    </message>
    <message>
        <source>pipe</source>
        <translation>流水线</translation>
    </message>
    <message>
        <source>collective</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>plane</source>
        <translation>通信平面</translation>
    </message>
    <message>
        <source>derived</source>
        <translation>派生</translation>
    </message>
    <message>
        <source>host thread</source>
        <translation>Host 线程</translation>
    </message>
    <message>
        <source>counter</source>
        <translation>计数器</translation>
    </message>
    <message>
        <source>other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>no usable duration in the file</source>
        <translation>文件中没有可用的耗时</translation>
    </message>
    <message>
        <source>no price in the chip model</source>
        <translation>芯片模型无法估算</translation>
    </message>
    <message>
        <source>never ended; left out of totals</source>
        <translation>始终未结束；不计入合计</translation>
    </message>
    <message>
        <source>instant</source>
        <translation>瞬时事件</translation>
    </message>
    <message>
        <source>invented or repeated by the writer; left out of totals</source>
        <translation>由写出工具虚构或重复；不计入合计</translation>
    </message>
    <message>
        <source>never timed</source>
        <translation>从未计时</translation>
    </message>
    <message>
        <source>measured</source>
        <translation>实测</translation>
    </message>
    <message>
        <source>simulated</source>
        <translation>仿真</translation>
    </message>
    <message>
        <source>modelled</source>
        <translation>模型估算</translation>
    </message>
    <message>
        <source>order</source>
        <translation>顺序</translation>
    </message>
    <message>
        <source>{}{}rank {}</source>
        <translation>{}{}Rank {}</translation>
    </message>
    <message>
        <source>{} and {}</source>
        <translation>{}和 {}</translation>
    </message>
    <message>
        <source>{} within {} of the selection.</source>
        <translation>距所选项 {1}以内有 {0}。</translation>
    </message>
    <message>
        <source> Select a node to keep only its neighbours.</source>
        <translation>选择一个节点，即可只保留其相邻节点。</translation>
    </message>
    <message>
        <source> Double-click a subgraph to fold or unfold it.</source>
        <translation>双击子图可折叠或展开。</translation>
    </message>
    <message>
        <source>Not timed</source>
        <translation>未计时</translation>
    </message>
    <message>
        <source>activates {:n}</source>
        <translation>激活流 {:n}</translation>
    </message>
    <message>
        <source>also on {:n}</source>
        <translation>也在流 {:n} 上</translation>
    </message>
    <message>
        <source>{} on {}, with {}</source>
        <translation>{1}上共 {0}，{2}</translation>
    </message>
    <message>
        <source>{} arrow</source>
        <translation>{} 个箭头</translation>
    </message>
    <message>
        <source>: what the selection waits for and releases.</source>
        <translation>：所选项等待和释放的节点。</translation>
    </message>
    <message>
        <source>. Select a node to keep only what it waits for and releases.</source>
        <translation>。选择一个节点，即可只保留它等待和释放的节点。</translation>
    </message>
    <message>
        <source>; {} on no stream</source>
        <translation>；另有 {}不在任何流上</translation>
    </message>
    <message>
        <source>Ideal cost: at least %1 cycles</source>
        <translation>理想开销：至少 %1 周期</translation>
    </message>
    <message>
        <source>Ideal cost: %1 cycles</source>
        <translation>理想开销：%1 周期</translation>
    </message>
    <message>
        <source>%1, of %2 %3</source>
        <translation>%1，%3为 %2 周期</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Core type</source>
        <translation>核类型</translation>
    </message>
    <message>
        <source>Batch</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>: </source>
        <translation>：</translation>
    </message>
    <message>
        <source>Severity</source>
        <translation>级别</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Message</source>
        <translation>消息</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>run {} has no unpaired kernel &quot;{}&quot;</source>
        <translation>运行 {} 中没有未配对的算子“{}”</translation>
    </message>
    <message>
        <source>a pair must name a kernel</source>
        <translation>配对时须指定算子</translation>
    </message>
    <message>
        <source>it has an order but no times, so it cannot be compared</source>
        <translation>它只有顺序，没有时间，无法对比</translation>
    </message>
    <message>
        <source>there are no tasks in {}</source>
        <translation>{}中没有任务</translation>
    </message>
    <message>
        <source>The span goes {}.</source>
        <translation>总时长{}。</translation>
    </message>
    <message>
        <source> From the first kernel to the last, it goes {}.</source>
        <translation>首个算子到末个算子的时长{}。</translation>
    </message>
    <message>
        <source> The kernels&apos; time goes {}.</source>
        <translation>算子总耗时{}。</translation>
    </message>
    <message>
        <source> Unmatched kernels: {} in A and {} in B.</source>
        <translation>未匹配的算子：A 中 {} 个，B 中 {} 个。</translation>
    </message>
    <message>
        <source> One kernel was left on each side, so pairing those is a guess.</source>
        <translation>两侧各剩一个算子，因此它们的配对只是猜测。</translation>
    </message>
    <message>
        <source> A is {} and B is {}.</source>
        <translation>A 为{}，B 为{}。</translation>
    </message>
    <message>
        <source>Kernel in A</source>
        <translation>A 中的算子</translation>
    </message>
    <message>
        <source>Kernel in B</source>
        <translation>B 中的算子</translation>
    </message>
    <message>
        <source>Match</source>
        <translation>匹配方式</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Of A</source>
        <translation>相对 A</translation>
    </message>
    <message>
        <source>Total A</source>
        <translation>A 总耗时</translation>
    </message>
    <message>
        <source>Total B</source>
        <translation>B 总耗时</translation>
    </message>
    <message>
        <source>Count A</source>
        <translation>A 次数</translation>
    </message>
    <message>
        <source>Count B</source>
        <translation>B 次数</translation>
    </message>
    <message>
        <source>Instruction</source>
        <translation>指令</translation>
    </message>
    <message>
        <source> (transposed)</source>
        <translation>（转置）</translation>
    </message>
    <message>
        <source>Pipe</source>
        <translation>流水线</translation>
    </message>
    <message>
        <source>Cycles</source>
        <translation>周期数</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Rate</source>
        <translation>速率</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Select a bar to price its kernel.</source>
        <translation>选择一个任务条，估算其 Kernel 的开销。</translation>
    </message>
    <message>
        <source>Select a bar for its lower bound.</source>
        <translation>选择一个任务条，查看其下界。</translation>
    </message>
    <message>
        <source>Core</source>
        <translation>核</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>Dtype</source>
        <translation>数据类型</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Elements</source>
        <translation>元素数</translation>
    </message>
    <message>
        <source> (file)</source>
        <translation>（文件）</translation>
    </message>
    <message>
        <source>Chip</source>
        <translation>芯片</translation>
    </message>
    <message>
        <source>Curve</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>Of theory</source>
        <translation>占理论值</translation>
    </message>
    <message>
        <source>a kernel description</source>
        <translation>Kernel 描述</translation>
    </message>
    <message>
        <source>the folder that msprof op writes on a board</source>
        <translation>msprof op 上板运行输出的文件夹</translation>
    </message>
    <message>
        <source>a profile with shapes, in kernel_details.csv, op_summary or a database</source>
        <translation>带 Shape 的性能数据（kernel_details.csv、op_summary 或数据库）</translation>
    </message>
    <message>
        <source>a kernel description, or msKPP&apos;s trace.json</source>
        <translation>Kernel 描述或 msKPP 的 trace.json</translation>
    </message>
    <message>
        <source>the output of msprof op simulator</source>
        <translation>msprof op simulator 的输出</translation>
    </message>
    <message>
        <source>a timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>a PyPTO run with its program.json</source>
        <translation>带 program.json 的 PyPTO 运行</translation>
    </message>
    <message>
        <source>the table {} needs {}</source>
        <translation>表 {} 需要：{}</translation>
    </message>
    <message>
        <source> Of {}, the slowest ({}) takes {:.1f}% longer than the mean.</source>
        <translation>在 {}中，最慢的（{}）比平均值多耗时 {:.1f}%。</translation>
    </message>
    <message>
        <source>Of mean</source>
        <translation>相对平均值</translation>
    </message>
    <message>
        <source>Scalar</source>
        <translation>Scalar</translation>
    </message>
    <message>
        <source>The mean move is a path&apos;s volume over all its pipe&apos;s instructions, flags included, so real moves may be larger. Cycles are for one: measured, and ideal on the {} model.</source>
        <translation>平均搬运量是通路的数据量除以其流水线的全部指令数（含 Flag），因此实际的单次搬运可能更大。周期数按单次搬运计，分为实测值和 {} 模型上的理想值。</translation>
    </message>
    <message>
        <source> The profile is of a {}; the chip setting can choose that.</source>
        <translation>这份性能数据来自 {}；可在芯片设置中选择它。</translation>
    </message>
    <message>
        <source>Path</source>
        <translation>通路</translation>
    </message>
    <message>
        <source>Moves</source>
        <translation>搬运</translation>
    </message>
    <message>
        <source>Mean bytes</source>
        <translation>平均字节数</translation>
    </message>
    <message>
        <source>Measured</source>
        <translation>实测</translation>
    </message>
    <message>
        <source>Ideal</source>
        <translation>理想</translation>
    </message>
    <message>
        <source>Of peak</source>
        <translation>占峰值</translation>
    </message>
    <message>
        <source>a deadlock</source>
        <translation>死锁</translation>
    </message>
    <message>
        <source>its pipe</source>
        <translation>所在流水线</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>行号</translation>
    </message>
    <message>
        <source>Waited</source>
        <translation>等待周期</translation>
    </message>
    <message>
        <source>For</source>
        <translation>等待对象</translation>
    </message>
    <message>
        <source>90% at</source>
        <translation>达到 90% 的大小</translation>
    </message>
    <message>
        <source>Critical</source>
        <translation>关键</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>Busy cycles</source>
        <translation>繁忙周期</translation>
    </message>
    <message>
        <source>Busy share</source>
        <translation>繁忙占比</translation>
    </message>
    <message>
        <source>Critical cycles</source>
        <translation>关键路径周期</translation>
    </message>
    <message>
        <source>Of critical path</source>
        <translation>占关键路径</translation>
    </message>
    <message>
        <source>Buffer</source>
        <translation>缓冲区</translation>
    </message>
    <message>
        <source>Tensors</source>
        <translation>张量数</translation>
    </message>
    <message>
        <source>Peak bytes</source>
        <translation>峰值字节数</translation>
    </message>
    <message>
        <source>Capacity</source>
        <translation>容量</translation>
    </message>
    <message>
        <source>The most that each buffer holds at a time. A tensor counts from its first write to its last use, if the writes column names it.</source>
        <translation>各缓冲区同一时刻的最大占用。writes 列中列出的张量，从首次写入到最后一次使用都计入占用。</translation>
    </message>
    <message>
        <source>a {} cannot be read, and was not paired: {}</source>
        <translation>有一条 {} 无法读取，未参与配对：{}</translation>
    </message>
    <message>
        <source>no row names a tensor under reads and writes, so only flags and single operands were checked</source>
        <translation>没有任何行在 reads 和 writes 中列出张量，因此只检查了 Flag 和单个操作数</translation>
    </message>
    <message>
        <source>line {}: {}</source>
        <translation>第 {} 行：{}</translation>
    </message>
    <message>
        <source>Duration (µs)</source>
        <translation>耗时（µs）</translation>
    </message>
    <message>
        <source>Bytes</source>
        <translation>字节数</translation>
    </message>
    <message>
        <source>Ops</source>
        <translation>运算次数</translation>
    </message>
    <message>
        <source>Ideal costs, summed as msKPP sums them, without flags.{}{}</source>
        <translation>理想开销，按 msKPP 的方式汇总，不含 Flag。{}{}</translation>
    </message>
    <message>
        <source> The total&apos;s duration is the kernel time, and its cycles are those of all pipes.</source>
        <translation>合计行的耗时是 Kernel 耗时，其周期数是所有流水线之和。</translation>
    </message>
    <message>
        <source> Instructions that have no price or never run are left out.</source>
        <translation>无法估算或从未执行的指令未计入。</translation>
    </message>
    <message>
        <source>msKPP&apos;s statistics need a kernel description, or msKPP&apos;s trace.json</source>
        <translation>msKPP 统计需要 Kernel 描述或 msKPP 的 trace.json</translation>
    </message>
    <message>
        <source>cannot be made: </source>
        <translation>无法创建：</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>次数</translation>
    </message>
    <message>
        <source>Above bound</source>
        <translation>高出下界</translation>
    </message>
    <message>
        <source>Bound share</source>
        <translation>下界占比</translation>
    </message>
    <message>
        <source>Limit</source>
        <translation>受限于</translation>
    </message>
    <message>
        <source>Input shapes</source>
        <translation>输入 Shape</translation>
    </message>
    <message>
        <source>Above bound (µs)</source>
        <translation>高出下界（µs）</translation>
    </message>
    <message>
        <source>Bound</source>
        <translation>下界</translation>
    </message>
    <message>
        <source>Compute</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Load</source>
        <translation>搬入</translation>
    </message>
    <message>
        <source>Store</source>
        <translation>搬出</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>Block 数</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Operands</source>
        <translation>操作数</translation>
    </message>
    <message>
        <source>Simulated</source>
        <translation>仿真</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>All calls</source>
        <translation>全部调用</translation>
    </message>
    <message>
        <source>Priced as</source>
        <translation>估算依据</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Repeat</source>
        <translation>Repeat</translation>
    </message>
    <message>
        <source>To</source>
        <translation>终点</translation>
    </message>
    <message>
        <source>Bursts</source>
        <translation>Burst 数</translation>
    </message>
    <message>
        <source>Cycles for one call. Simulated cycles run from issue to completion; the {} model&apos;s ideal cost has no latency or queueing, so the two measure different things.</source>
        <translation>单次调用的周期数。仿真周期从发射算到完成；{} 模型的理想开销不含时延和排队，因此两者衡量的不是同一件事。</translation>
    </message>
    <message>
        <source>{} only reshapes, which costs nothing on the model.</source>
        <translation>{} 只改变 Shape，在模型中没有开销。</translation>
    </message>
    <message>
        <source> This task&apos;s {} time is {}.</source>
        <translation>此任务的{}耗时为 {}。</translation>
    </message>
    <message>
        <source>not known for this type</source>
        <translation>此类型未知</translation>
    </message>
    <message>
        <source>lower bound</source>
        <translation>下界</translation>
    </message>
    <message>
        <source>limits it</source>
        <translation>瓶颈所在</translation>
    </message>
    <message>
        <source>{} block</source>
        <translation>{} 个 Block</translation>
    </message>
    <message>
        <source>The bound does not apply: {} took less, so it does not move all of its operands.</source>
        <translation>下界不适用：{} 的耗时比下界还短，说明它没有搬运全部操作数。</translation>
    </message>
    <message>
        <source>No lower bound: {}. {}</source>
        <translation>没有下界：{}。{}</translation>
    </message>
    <message>
        <source>it has no shapes</source>
        <translation>它没有 Shape 信息</translation>
    </message>
    <message>
        <source>the profiler&apos;s ratio is {:.3f}</source>
        <translation>性能数据中的比率为 {:.3f}</translation>
    </message>
    <message>
        <source>Figure</source>
        <translation>数据来源</translation>
    </message>
    <message>
        <source>Term or pipe</source>
        <translation>分项或流水线</translation>
    </message>
    <message>
        <source>Of the task</source>
        <translation>占任务</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>Tasks</source>
        <translation>任务数</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>平均值</translation>
    </message>
    <message>
        <source>Busiest pipe</source>
        <translation>最繁忙的流水线</translation>
    </message>
    <message>
        <source>Busy</source>
        <translation>繁忙</translation>
    </message>
    <message>
        <source>Cycles: the tasks&apos; {} mean, and their kernel&apos;s ideal cost on the {} model, which has no latency or issue time.</source>
        <translation>周期数：任务的{}平均值，以及其 Kernel 在 {} 模型上的理想开销（不含时延和发射时间）。</translation>
    </message>
    <message>
        <source>its tasks have no kernels; those of a PyPTO run come from the program.json beside it</source>
        <translation>其任务没有 Kernel；PyPTO 运行的 Kernel 来自同目录下的 program.json</translation>
    </message>
    <message>
        <source>{} has &quot;{}&quot; in its name; among them are {}</source>
        <translation>{}的名称包含“{}”；现有的包括 {}</translation>
    </message>
    <message>
        <source>no kernel</source>
        <translation>没有 Kernel </translation>
    </message>
    <message>
        <source>more than one kernel</source>
        <translation>不止一个 Kernel </translation>
    </message>
    <message>
        <source>This input has no cores. A PyPTO swimlane has; a profiler&apos;s timeline has only streams.</source>
        <translation>此输入没有核的信息。PyPTO 泳道图有；性能采集工具的时间线只有流。</translation>
    </message>
    <message>
        <source>This input has no kernels on streams. The timeline of msprof or torch_npu has.</source>
        <translation>此输入没有流上的算子。msprof 或 torch_npu 的时间线才有。</translation>
    </message>
    <message>
        <source>For a predecessor</source>
        <translation>等待前驱</translation>
    </message>
    <message>
        <source>For the scheduler</source>
        <translation>等待调度</translation>
    </message>
    <message>
        <source>Cause unknown</source>
        <translation>原因未知</translation>
    </message>
    <message>
        <source>Cores</source>
        <translation>计算核</translation>
    </message>
    <message>
        <source>Cores × span</source>
        <translation>核数 × 总时长</translation>
    </message>
    <message>
        <source>Utilisation</source>
        <translation>利用率</translation>
    </message>
    <message>
        <source>Balance</source>
        <translation>均衡度</translation>
    </message>
    <message>
        <source>Utilisation is busy time over cores × {}. It counts the cores in the file, which may leave out idle ones.</source>
        <translation>利用率 = 繁忙时间 ÷（核数 × {}）。核数以文件中出现的为准，可能不含全程空闲的核。</translation>
    </message>
    <message>
        <source>Scheduler overhead</source>
        <translation>调度开销</translation>
    </message>
    <message>
        <source>Dispatch to start</source>
        <translation>派发到开始</translation>
    </message>
    <message>
        <source>End to finish</source>
        <translation>结束到回收</translation>
    </message>
    <message>
        <source> Scheduler overhead is the share of the span in which a core is idle while a task for it is ready and not dispatched.</source>
        <translation>调度开销指核处于空闲、而其任务已就绪却未派发的时间在总时长中的占比。</translation>
    </message>
    <message>
        <source> With no dispatch times, the scheduler&apos;s overhead is unknown.</source>
        <translation>没有派发时刻，调度开销未知。</translation>
    </message>
    <message>
        <source>With no dependencies, it is unknown when a task was ready. </source>
        <translation>没有依赖信息，无法得知任务何时就绪。</translation>
    </message>
    <message>
        <source>Ready for {}</source>
        <translation>{} 就绪任务</translation>
    </message>
    <message>
        <source>The mean number of tasks that are ready and have not started.</source>
        <translation>已就绪但尚未开始的任务的平均数量。</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Longest gap</source>
        <translation>最长空隙</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Next task</source>
        <translation>下一个任务</translation>
    </message>
    <message>
        <source>Launch delay</source>
        <translation>下发延迟</translation>
    </message>
    <message>
        <source>The host was in</source>
        <translation>Host 正在执行</translation>
    </message>
    <message>
        <source> These are the longest {} of {}.</source>
        <translation>以下是 {1}中最长的 {0} 段。</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Step</translation>
    </message>
    <message>
        <source>all</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Computing</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>Exposed</source>
        <translation>未掩盖</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Free share</source>
        <translation>空闲占比</translation>
    </message>
    <message>
        <source>Window from</source>
        <translation>时间窗起点</translation>
    </message>
    <message>
        <source>Window</source>
        <translation>时间窗</translation>
    </message>
    <message>
        <source>Computing, exposed communication and free sum to the window, which is {}. They are computed from the kernels and collectives; copies and waits count as free.</source>
        <translation>计算、未掩盖通信与空闲之和等于时间窗，即{}。它们由计算和通信算子得出；拷贝和等待计为空闲。</translation>
    </message>
    <message>
        <source>from a device&apos;s first kernel or collective to its last</source>
        <translation>从设备的首个计算或通信算子到最后一个</translation>
    </message>
    <message>
        <source>There are no collectives in {}.</source>
        <translation>{}中没有集合通信。</translation>
    </message>
    <message>
        <source>Collective</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Transfer</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>Late rank</source>
        <translation>迟到的 Rank</translation>
    </message>
    <message>
        <source>Late by</source>
        <translation>迟到时长</translation>
    </message>
    <message>
        <source>Split by</source>
        <translation>拆分依据</translation>
    </message>
    <message>
        <source>Waiting and transfer sum to the duration. {}</source>
        <translation>等待与传输之和等于耗时。{}</translation>
    </message>
    <message>
        <source>The rank with the shortest bar arrived last.</source>
        <translation>任务条最短的 Rank 到得最晚。</translation>
    </message>
    <message>
        <source>Open all ranks together to see which was late.</source>
        <translation>同时打开所有 Rank，即可看出谁迟到。</translation>
    </message>
    <message>
        <source>no task of {} is named &quot;{}&quot;</source>
        <translation>{}中没有名为“{}”的任务</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not NAME=FACTOR with a factor from 0 to {}, such as MatMul=0.5</source>
        <translation>“{}”不符合“名称=系数”的格式（系数为 0 到 {}），例如 MatMul=0.5</translation>
    </message>
    <message>
        <source>no scheduling delay</source>
        <translation>无调度延迟</translation>
    </message>
    <message>
        <source>, no scheduling delay</source>
        <translation>，无调度延迟</translation>
    </message>
    <message>
        <source>no change</source>
        <translation>不作修改</translation>
    </message>
    <message>
        <source>it has an order but no times, so it cannot be replayed</source>
        <translation>它只有顺序，没有时间，无法重放</translation>
    </message>
    <message>
        <source>the run</source>
        <translation>本次运行</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>Lane</source>
        <translation>泳道</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Stall before</source>
        <translation>之前的停顿</translation>
    </message>
    <message>
        <source>Follows</source>
        <translation>前驱关系</translation>
    </message>
    <message>
        <source> (inferred)</source>
        <translation>（推断）</translation>
    </message>
    <message>
        <source>The longest chain of work has {}</source>
        <translation>最长的工作链含 {}</translation>
    </message>
    <message>
        <source> and takes {} ({} of the span): the floor with no delays{}</source>
        <translation>，耗时 {}（占总时长 {}），这是没有延迟{}时的下限</translation>
    </message>
    <message>
        <source> and unlimited cores</source>
        <translation>且核数不限</translation>
    </message>
    <message>
        <source>. It has {}</source>
        <translation>。其中有 {}</translation>
    </message>
    <message>
        <source>. No edges are known, so the true floor is higher.</source>
        <translation>。由于没有已知的边，真实的下限更高。</translation>
    </message>
    <message>
        <source>On the path</source>
        <translation>路径上的耗时</translation>
    </message>
    <message>
        <source>Of the span</source>
        <translation>占总时长</translation>
    </message>
    <message>
        <source>Slack</source>
        <translation>松弛时间</translation>
    </message>
    <message>
        <source>How much later each task could end without lengthening the run. Those with no slack come first.</source>
        <translation>各任务最多可推迟多久结束而不延长整次运行。没有松弛时间的排在最前。</translation>
    </message>
    <message>
        <source>This input has no operator {}. A capture&apos;s kernel_details.csv or op_summary has them.</source>
        <translation>此输入没有算子的{}。采集数据中的 kernel_details.csv 或 op_summary 才有。</translation>
    </message>
    <message>
        <source>types</source>
        <translation>类型信息</translation>
    </message>
    <message>
        <source>shapes</source>
        <translation> Shape 信息</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>总耗时</translation>
    </message>
    <message>
        <source>{}, without copies, waits and host calls.</source>
        <translation>{}，不含拷贝、等待和 Host 调用。</translation>
    </message>
    <message>
        <source>, nested ones too.</source>
        <translation>，含嵌套的任务。</translation>
    </message>
    <message>
        <source>Its share</source>
        <translation>其占比</translation>
    </message>
    <message>
        <source>Lower bound</source>
        <translation>下界</translation>
    </message>
    <message>
        <source> The lower bound is modelled from the shapes, at the chip&apos;s peak rates.</source>
        <translation>下界是根据 Shape 按芯片峰值速率估算的。</translation>
    </message>
    <message>
        <source>Flags</source>
        <translation>特征</translation>
    </message>
    <message>
        <source>Predicted saving</source>
        <translation>预计节省</translation>
    </message>
    <message>
        <source>Predictions: what making each kernel 10% faster would save. With no scheduling delay, {} would become {}.</source>
        <translation>预测：将各算子加速 10% 能节省多少。若没有调度延迟，{} 将变为 {}。</translation>
    </message>
    <message>
        <source> No edges are known, so each lane is replayed alone.</source>
        <translation>由于没有已知的边，各泳道单独重放。</translation>
    </message>
    <message>
        <source>At most</source>
        <translation>至多</translation>
    </message>
    <message>
        <source> In a run this large, only the most promising kernels are replayed.</source>
        <translation>运行规模较大，只重放了最有希望的算子。</translation>
    </message>
    <message>
        <source>Ready Tasks</source>
        <translation>就绪任务</translation>
    </message>
    <message>
        <source>Longest Gaps</source>
        <translation>最长的空隙</translation>
    </message>
    <message>
        <source>Idle Time by Lane</source>
        <translation>各泳道的空闲时间</translation>
    </message>
    <message>
        <source>Critical Path by Name</source>
        <translation>关键路径按名称统计</translation>
    </message>
    <message>
        <source>Observed Path</source>
        <translation>实际关键路径</translation>
    </message>
    <message>
        <source>Static Path</source>
        <translation>静态关键路径</translation>
    </message>
    <message>
        <source>Overlap</source>
        <translation>通信掩盖</translation>
    </message>
    <message>
        <source>Collectives</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>Kernels by Name</source>
        <translation>算子按名称统计</translation>
    </message>
    <message>
        <source>Kernels by Type</source>
        <translation>算子按类型统计</translation>
    </message>
    <message>
        <source>Kernels by Shape</source>
        <translation>算子按 Shape 统计</translation>
    </message>
    <message>
        <source>Gain from 10% Faster</source>
        <translation>加速 10% 的收益</translation>
    </message>
    <message>
        <source>There are no tasks in {}.</source>
        <translation>{}中没有任务。</translation>
    </message>
    <message>
        <source>This input has an order and no times.</source>
        <translation>此输入只有顺序，没有时间。</translation>
    </message>
    <message>
        <source>Finding</source>
        <translation>发现</translation>
    </message>
    <message>
        <source>At stake</source>
        <translation>涉及时间</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>依据</translation>
    </message>
    <message>
        <source>the run has no steps; choose a range with --from and --to</source>
        <translation>本次运行没有 Step；请用 --from 和 --to 指定区间</translation>
    </message>
    <message>
        <source>no step is named &quot;{}&quot;; they run from {} to {}</source>
        <translation>没有名为“{}”的 Step；现有的从 {} 到 {}</translation>
    </message>
    <message>
        <source>This input has an order and no times. Its longest chain has {}.</source>
        <translation>此输入只有顺序，没有时间。其最长的链含 {}。</translation>
    </message>
    <message>
        <source>Open a measured or simulated run to see where the time goes.</source>
        <translation>打开实测或仿真的运行，即可查看时间花在了哪里。</translation>
    </message>
    <message>
        <source> per core</source>
        <translation>（每核）</translation>
    </message>
    <message>
        <source>{}{} on streams that run side by side</source>
        <translation>{}{}，分布在并行的多条流上</translation>
    </message>
    <message>
        <source> 1 {} core is busy {:.0f}% of it.</source>
        <translation>1 个 {} 核的繁忙时间占 {:.0f}%。</translation>
    </message>
    <message>
        <source> {} {} cores are busy {:.0f}% of it.</source>
        <translation>{} 个 {} 核的繁忙时间占 {:.0f}%。</translation>
    </message>
    <message>
        <source> The critical path has {} and computes for {} of its length.</source>
        <translation>关键路径含 {}，其中 {} 的时间在计算。</translation>
    </message>
    <message>
        <source>With no dependencies, the causes of idle time are unknown and the path keeps to one lane. </source>
        <translation>没有依赖信息，空闲原因未知，路径也只能沿一条泳道。</translation>
    </message>
    <message>
        <source>Critical path</source>
        <translation>关键路径</translation>
    </message>
    <message>
        <source>Data wait</source>
        <translation>等待数据</translation>
    </message>
    <message>
        <source>Lane wait</source>
        <translation>等待泳道</translation>
    </message>
    <message>
        <source>Core wait</source>
        <translation>等待核</translation>
    </message>
    <message>
        <source>Front gap</source>
        <translation>起始空隙</translation>
    </message>
    <message>
        <source>It makes up {} of the critical path, in {}.{}</source>
        <translation>它在关键路径上占 {}，共 {}。{}</translation>
    </message>
    <message>
        <source>{} is idle for {} before {}.</source>
        <translation>{0} 在 {2} 之前空闲了 {1}。</translation>
    </message>
    <message>
        <source>Scheduling delay</source>
        <translation>调度延迟</translation>
    </message>
    <message>
        <source>Tasks start some time after they are ready. A replay without that delay predicts a run shorter by {}. The longest stall on the path is {}, before {}.</source>
        <translation>任务就绪后要过一段时间才开始。去除这段延迟后重放，预计整次运行缩短 {}。路径上最长的停顿为 {}，发生在 {} 之前。</translation>
    </message>
    <message>
        <source>Tasks queue for cores</source>
        <translation>任务排队等待核</translation>
    </message>
    <message>
        <source>The dependencies alone would allow {}. Waiting for a busy core adds {}, so spread the work over more cores or start the critical tasks first.</source>
        <translation>仅受依赖限制时只需 {}。等待繁忙的核增加了 {}，建议把工作分散到更多核上，或让关键任务先执行。</translation>
    </message>
    <message>
        <source>Uneven load on the {} cores</source>
        <translation>{} 核负载不均</translation>
    </message>
    <message>
        <source>{} works {} longer than the mean, and their balance is {:.0f}%.</source>
        <translation>{} 比平均值多工作 {}，各核的均衡度为 {:.0f}%。</translation>
    </message>
    <message>
        <source>{} Of {} {}{}, {} is computing, {} exposed communication and {} free.</source>
        <translation>{0}{1}{3}的 {2} 中，计算占 {4}，未掩盖通信占 {5}，空闲占 {6}。</translation>
    </message>
    <message>
        <source>the device&apos;s</source>
        <translation>在设备</translation>
    </message>
    <message>
        <source>an average device&apos;s</source>
        <translation>平均而言，在每个设备</translation>
    </message>
    <message>
        <source> from its first kernel to its last</source>
        <translation>从首个算子到末个算子</translation>
    </message>
    <message>
        <source> The other {} lie before and after.</source>
        <translation>其余 {} 在此之前和之后。</translation>
    </message>
    <message>
        <source>With no launches, it is unknown whether the host kept the device waiting. </source>
        <translation>没有下发信息，无法得知 Host 是否让设备等待。</translation>
    </message>
    <message>
        <source> The chart shows the {} devices that compute least.</source>
        <translation>图中显示计算时间最少的 {} 个设备。</translation>
    </message>
    <message>
        <source>Exposed communication</source>
        <translation>未掩盖通信</translation>
    </message>
    <message>
        <source>Nothing computes or communicates for {}{}</source>
        <translation>有 {}{}既无计算也无通信</translation>
    </message>
    <message>
        <source>, and for {} of that the next kernel had not been launched or released</source>
        <translation>，其中 {} 是因为下一个算子尚未下发或尚未被释放</translation>
    </message>
    <message>
        <source>. The longest of {} is {}</source>
        <translation>。{}中最长的为 {}</translation>
    </message>
    <message>
        <source>, while the host was in {}</source>
        <translation>，当时 Host 正在执行 {}</translation>
    </message>
    <message>
        <source>Idle device</source>
        <translation>设备空闲</translation>
    </message>
    <message>
        <source>Collectives run with nothing to hide them for {}{}. The worst is {}, with {}</source>
        <translation>集合通信有 {}{}未被计算掩盖。最严重的是 {}，达 {}</translation>
    </message>
    <message>
        <source>; it waits for {} of its time</source>
        <translation>；它有 {} 的时间在等待</translation>
    </message>
    <message>
        <source>{} is late</source>
        <translation>{} 迟到</translation>
    </message>
    <message>
        <source>It takes {}, over {}{}</source>
        <translation>它耗时 {0}，{2}共 {1}</translation>
    </message>
    <message>
        <source>{} call</source>
        <translation>{} 次调用</translation>
    </message>
    <message>
        <source> in all</source>
        <translation>所有设备</translation>
    </message>
    <message>
        <source>, against a lower bound of {}</source>
        <translation>，而下界为 {}</translation>
    </message>
    <message>
        <source>; its busiest pipe is {}, at {:.0f}%</source>
        <translation>；最繁忙的流水线是 {}，占 {:.0f}%</translation>
    </message>
    <message>
        <source>AI CPU operators</source>
        <translation>AI CPU 算子</translation>
    </message>
    <message>
        <source>Look for a data type or a form that runs on the AI Cores.</source>
        <translation>请尝试改用能在 AI Core 上运行的数据类型或写法。</translation>
    </message>
    <message>
        <source>Casts</source>
        <translation>类型转换</translation>
    </message>
    <message>
        <source>Keep one data type from one operator to the next.</source>
        <translation>请让相邻算子使用同一数据类型。</translation>
    </message>
    <message>
        <source>Layout changes</source>
        <translation>格式转换</translation>
    </message>
    <message>
        <source>Keep one format from one operator to the next.</source>
        <translation>请让相邻算子使用同一数据格式。</translation>
    </message>
    <message>
        <source>Kernels with few blocks</source>
        <translation>Block 数少的算子</translation>
    </message>
    <message>
        <source>Each leaves most cores idle, so batch or fuse them.</source>
        <translation>它们都让多数核闲置，建议合批或融合。</translation>
    </message>
    <message>
        <source>They take {}, led by {}. {}</source>
        <translation>它们耗时 {}，以 {} 为首。{}</translation>
    </message>
    <message>
        <source>Side</source>
        <translation>所在侧</translation>
    </message>
    <message>
        <source>device</source>
        <translation>Device</translation>
    </message>
    <message>
        <source>host</source>
        <translation>Host</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>Start cycle</source>
        <translation>开始周期</translation>
    </message>
    <message>
        <source>End cycle</source>
        <translation>结束周期</translation>
    </message>
    <message>
        <source>Mean cycles</source>
        <translation>平均周期数</translation>
    </message>
    <message>
        <source>Self</source>
        <translation>自身耗时</translation>
    </message>
    <message>
        <source>Min</source>
        <translation>最小值</translation>
    </message>
    <message>
        <source>Max</source>
        <translation>最大值</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>行数</translation>
    </message>
    <message>
        <source>Label</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Certainty</source>
        <translation>确定性</translation>
    </message>
    <message>
        <source> lane</source>
        <translation>泳道</translation>
    </message>
    <message>
        <source> start</source>
        <translation>的开始时间</translation>
    </message>
    <message>
        <source>First at</source>
        <translation>首次出现</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>{}: {}</source>
        <translation>{}：{}</translation>
    </message>
    <message>
        <source>cancelled</source>
        <translation>已取消</translation>
    </message>
    <message>
        <source>Loop group</source>
        <translation>循环组</translation>
    </message>
    <message>
        <source>Loop group {}</source>
        <translation>循环组 {}</translation>
    </message>
    <message>
        <source>Loop {}</source>
        <translation>循环 {}</translation>
    </message>
    <message>
        <source>from </source>
        <translation>来自 </translation>
    </message>
    <message>
        <source>(torn)</source>
        <translation>（残缺）</translation>
    </message>
    <message>
        <source>waits for</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>sets</source>
        <translation>置位</translation>
    </message>
    <message>
        <source> on a peer</source>
        <translation>（对端）</translation>
    </message>
    <message>
        <source>{} use</source>
        <translation>{} 处使用</translation>
    </message>
    <message>
        <source>Loops</source>
        <translation>循环</translation>
    </message>
    <message>
        <source>Masks</source>
        <translation>掩码</translation>
    </message>
    <message>
        <source>, of {} that the log announces</source>
        <translation>，日志声明共 {} 条</translation>
    </message>
    <message>
        <source>Microcode</source>
        <translation>微码</translation>
    </message>
    <message>
        <source>Launches</source>
        <translation>下发</translation>
    </message>
    <message>
        <source>{} launch</source>
        <translation>{} 次下发</translation>
    </message>
    <message>
        <source>Die {}, mission {}</source>
        <translation>Die {}，Mission {}</translation>
    </message>
    <message>
        <source>{} from {}</source>
        <translation>从 {1} 起的 {0}</translation>
    </message>
    <message>
        <source>{} beside {}, such as {}; name each to check it</source>
        <translation>{1} 旁边的 {0}，例如 {2}；请逐个指名打开以检查</translation>
    </message>
    <message>
        <source>a collective takes root=RANK, bytes=COUNT and op=sum|prod|max|min, not &quot;{}&quot;</source>
        <translation>集合通信接受 root=RANK、bytes=COUNT 和 op=sum|prod|max|min，不接受“{}”</translation>
    </message>
    <message>
        <source>there is no collective &quot;{}&quot;; there are: {}</source>
        <translation>没有名为“{}”的集合通信；可选：{}</translation>
    </message>
    <message>
        <source>Where a folder does not name its rank, the number is inferred from its matrix.</source>
        <translation>文件夹未标明 Rank 时，其编号由通信矩阵推断。</translation>
    </message>
    <message>
        <source>A peer whose files are not open is taken to have its number in the group as its rank.</source>
        <translation>对端的文件未打开时，以其在通信域内的编号作为 Rank。</translation>
    </message>
    <message>
        <source>Links to members of sub-groups whose files are not open are listed, and not mapped.</source>
        <translation>通往子通信域中未打开文件的成员的链路只列出，不画入热力图。</translation>
    </message>
    <message>
        <source>{}: rank {} to {}, {:.1f} GB/s, {:.0f}% of the median over {}.</source>
        <translation>{0}：Rank {1} 到 {2}，{3:.1f} GB/s，为 {5} 链路中位数的 {4:.0f}%。</translation>
    </message>
    <message>
        <source>Slow link</source>
        <translation>慢链路</translation>
    </message>
    <message>
        <source>No link stands out. The slowest</source>
        <translation>没有明显异常的链路。最慢的</translation>
    </message>
    <message>
        <source>rank {}</source>
        <translation>Rank {}</translation>
    </message>
    <message>
        <source>an unknown rank</source>
        <translation>未知 Rank</translation>
    </message>
    <message>
        <source>Slowest rank: {}, which came last to {} and kept the others waiting {:.3f} ms.</source>
        <translation>最慢的 Rank：{}，它在 {}中最后到达，让其他 Rank 等待了 {:.3f} ms。</translation>
    </message>
    <message>
        <source>Open the other ranks too, to find the slow one.</source>
        <translation>同时打开其他 Rank，即可找出慢的那个。</translation>
    </message>
    <message>
        <source>this needs the communication.json and communication_matrix.json of a capture; open the folder that holds all ranks</source>
        <translation>此功能需要采集数据中的 communication.json 和 communication_matrix.json；请打开包含所有 Rank 的文件夹</translation>
    </message>
    <message>
        <source>Operation</source>
        <translation>通信算子</translation>
    </message>
    <message>
        <source>Wait</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Transit</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>Wait share</source>
        <translation>等待占比</translation>
    </message>
    <message>
        <source>Elapsed</source>
        <translation>总耗时</translation>
    </message>
    <message>
        <source>Came last by</source>
        <translation>迟到时长</translation>
    </message>
    <message>
        <source>Transport</source>
        <translation>链路类型</translation>
    </message>
    <message>
        <source>Of median</source>
        <translation>占中位数</translation>
    </message>
    <message>
        <source>Operations</source>
        <translation>通信算子数</translation>
    </message>
    <message>
        <source>Came last</source>
        <translation>最后到达次数</translation>
    </message>
    <message>
        <source>Kept others waiting</source>
        <translation>让他人等待</translation>
    </message>
    <message>
        <source>Event</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Die</source>
        <translation>Die</translation>
    </message>
    <message>
        <source>Waited for rank</source>
        <translation>等待的 Rank</translation>
    </message>
    <message>
        <source>Mask</source>
        <translation>掩码</translation>
    </message>
    <message>
        <source>Slowest channel</source>
        <translation>最慢的通道</translation>
    </message>
    <message>
        <source>this needs a timeline with CCU rows, as msprof writes on Ascend 950</source>
        <translation>此功能需要带 CCU 行的时间线，即 msprof 在 Ascend 950 上的输出</translation>
    </message>
    <message>
        <source>only the first are listed</source>
        <translation>只列出了前面的部分</translation>
    </message>
    <message>
        <source>never runs, because of a deadlock</source>
        <translation>因死锁而永不执行</translation>
    </message>
    <message>
        <source>No post meets a wait in this listing. The queues inside CCU tasks are in hccl_vm&apos;s TaskGraph .dot file and insight dump, or in a log made with CCU_TASK_PRINT set.</source>
        <translation>此任务清单中没有相互配对的 Post 和 Wait。CCU 任务内部的队列见 hccl_vm 的 TaskGraph .dot 文件和 insight dump，或设置 CCU_TASK_PRINT 后生成的日志。</translation>
    </message>
    <message>
        <source>A checker&apos;s listing has order and no time, so there is nothing to price.</source>
        <translation>校验器的任务清单只有顺序，没有时间，因此没有可估算的内容。</translation>
    </message>
    <message>
        <source>this needs a log, a TaskGraph .dot file or an insight dump of HCCL&apos;s checker</source>
        <translation>此功能需要 HCCL 校验器的日志、TaskGraph .dot 文件或 insight dump</translation>
    </message>
    <message>
        <source>Case</source>
        <translation>用例</translation>
    </message>
    <message>
        <source>Checker</source>
        <translation>校验器</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank 数</translation>
    </message>
    <message>
        <source>Checker&apos;s reason</source>
        <translation>校验器给出的原因</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>right</source>
        <translation>正确</translation>
    </message>
    <message>
        <source>wrong</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>Holds</source>
        <translation>实际内容</translation>
    </message>
    <message>
        <source>Should hold</source>
        <translation>应有内容</translation>
    </message>
    <message>
        <source>Mission</source>
        <translation>Mission</translation>
    </message>
    <message>
        <source>Id</source>
        <translation>ID</translation>
    </message>
    <message>
        <source>Waits for</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Sets</source>
        <translation>置位</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>there is no rank {} among the listing&apos;s {}</source>
        <translation>任务清单的 {1} 中没有 Rank {0}</translation>
    </message>
    <message>
        <source>{} rank</source>
        <translation>{} 个 Rank</translation>
    </message>
    <message>
        <source>no listed task touches the {} of rank {}</source>
        <translation>清单中没有任务访问 Rank {1} 的 {0}</translation>
    </message>
    <message>
        <source>a range of bytes is two whole numbers, of which the first is the smaller</source>
        <translation>字节范围应为两个整数，且前者较小</translation>
    </message>
    <message>
        <source>By</source>
        <translation>方式</translation>
    </message>
    <message>
        <source>copy</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source> from </source>
        <translation>，来自 </translation>
    </message>
    <message>
        <source> (which no listed task had written)</source>
        <translation>（清单中没有任务写入过它）</translation>
    </message>
    <message>
        <source> and </source>
        <translation>，另有 </translation>
    </message>
    <message>
        <source>{} more range</source>
        <translation>{} 个范围</translation>
    </message>
    <message>
        <source>. Steps may be missing: not every transfer is listed and runs.</source>
        <translation>。步骤可能不全：并非每次传输都已列出并执行。</translation>
    </message>
    <message>
        <source>the {} of </source>
        <translation>{} 归约：</translation>
    </message>
    <message>
        <source>nothing</source>
        <translation>无内容</translation>
    </message>
    <message>
        <source>{}INPUT [{}, {}) of {} </source>
        <translation>{}INPUT [{}, {})，来自 {} </translation>
    </message>
    <message>
        <source>ranks</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source> and more</source>
        <translation> 等</translation>
    </message>
    <message>
        <source>{}, {}</source>
        <translation>{}，{}</translation>
    </message>
    <message>
        <source> of </source>
        <translation>，数据量 </translation>
    </message>
    <message>
        <source> for each pair of ranks</source>
        <translation>（每对 Rank）</translation>
    </message>
    <message>
        <source>{} to rank {}</source>
        <translation>{}，发往 Rank {}</translation>
    </message>
    <message>
        <source>{} from rank {} to rank {}</source>
        <translation>{}，从 Rank {} 到 Rank {}</translation>
    </message>
    <message>
        <source>{} from rank {}{}</source>
        <translation>{}，来自 Rank {}{}</translation>
    </message>
    <message>
        <source>, in place</source>
        <translation>，原地进行</translation>
    </message>
    <message>
        <source>{} for each rank, from rank {}</source>
        <translation>{}（每个 Rank），来自 Rank {}</translation>
    </message>
    <message>
        <source> for each rank</source>
        <translation>（每个 Rank）</translation>
    </message>
    <message>
        <source>the blocks from ranks {}-{}</source>
        <translation>来自 Rank {}-{} 的数据块</translation>
    </message>
    <message>
        <source>{} may use {} again before {} is done with it</source>
        <translation>{0} 可能在 {2} 用完之前再次使用 {1}</translation>
    </message>
    <message>
        <source>leaves {} {}</source>
        <translation>使 {} {}</translation>
    </message>
    <message>
        <source>{} {}, which nothing has written</source>
        <translation>{}了从未写入的 {}</translation>
    </message>
    <message>
        <source>copies</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>reduces</source>
        <translation>归约</translation>
    </message>
    <message>
        <source>{} holds {}, and in {} should hold {}</source>
        <translation>{} 的内容是“{}”，而按 {} 应为“{}”</translation>
    </message>
    <message>
        <source>; unwritten bytes were put there by </source>
        <translation>；未写入的字节来自 </translation>
    </message>
    <message>
        <source>; last written by </source>
        <translation>；最后写入者是 </translation>
    </message>
    <message>
        <source>no collective fits exactly, and {} fits best; if it is another, name it with --collective</source>
        <translation>没有完全吻合的集合通信，最接近的是 {}；若不是它，请用 --collective 指定</translation>
    </message>
    <message>
        <source>the result, since the slices cut each other into too many pieces</source>
        <translation>结果（切片相互切分得过碎）</translation>
    </message>
    <message>
        <source>no rank&apos;s OUTPUT is written</source>
        <translation>没有任何 Rank 的 OUTPUT 被写入</translation>
    </message>
    <message>
        <source>the result, since no rank&apos;s OUTPUT is written</source>
        <translation>结果（没有任何 Rank 的 OUTPUT 被写入）</translation>
    </message>
    <message>
        <source>no counts make this {}: not all that is read of INPUT arrives</source>
        <translation>任何数据量都无法构成 {}：从 INPUT 读出的数据没有全部送达</translation>
    </message>
    <message>
        <source>everything, since no task is listed</source>
        <translation>全部内容（没有列出任何任务）</translation>
    </message>
    <message>
        <source>the inside of {} and the result, since the log has no listing of their queues</source>
        <translation>{}的内部及结果（日志未列出其队列）</translation>
    </message>
    <message>
        <source>what {} may do to memory and to the result, since the listing does not say</source>
        <translation>{}对内存和结果可能造成的影响（任务清单未说明）</translation>
    </message>
    <message>
        <source>the result, and conflicts past the first slices of {}; the insight dump has them all</source>
        <translation>结果，以及 {}中靠后切片的冲突；insight dump 中有全部切片</translation>
    </message>
    <message>
        <source>the pairing of CCU masks, which is a guess since the listing names no CKE</source>
        <translation>CCU 掩码的配对（任务清单未给出 CKE，只能猜测）</translation>
    </message>
    <message>
        <source>the result, and the {} that the deadlock keeps from running</source>
        <translation>结果，以及因死锁而无法执行的 {}</translation>
    </message>
    <message>
        <source>HCCL&apos;s checker failed this graph, for a reason that the listing does not show</source>
        <translation>HCCL 校验器判定此图未通过，但任务清单中看不出原因</translation>
    </message>
    <message>
        <source>and {} of this kind</source>
        <translation>另有 {}同类问题</translation>
    </message>
    <message>
        <source>{} posts {}, and no wait takes all of it</source>
        <translation>{} 发出 {}，但没有 Wait 将其全部接收</translation>
    </message>
    <message>
        <source>{} posts {}, and no wait takes it</source>
        <translation>{} 发出 {}，但没有 Wait 接收它</translation>
    </message>
    <message>
        <source>, so nothing waits for the transfer before it</source>
        <translation>，因此没有任务等待它之前的传输</translation>
    </message>
    <message>
        <source>begins a worker queue, which must begin with a local wait</source>
        <translation>位于从流队列开头，而从流队列必须以本地 Wait 开始</translation>
    </message>
    <message>
        <source>ends a worker queue, which must end with a local post</source>
        <translation>位于从流队列末尾，而从流队列必须以本地 Post 结束</translation>
    </message>
    <message>
        <source>the listing gives no buffer sizes, so no slice was held against its buffer&apos;s end</source>
        <translation>任务清单未给出缓冲区大小，因此未检查切片是否越界</translation>
    </message>
    <message>
        <source>deadlock: {} waits for {}, and no post is left for it</source>
        <translation>死锁：{} 等待 {}，但已没有可与之配对的 Post</translation>
    </message>
    <message>
        <source>rank {} {}, {} bytes at {}</source>
        <translation>rank {0} {1}，{3} 处的 {2} 字节</translation>
    </message>
    <message>
        <source>flag </source>
        <translation>Flag </translation>
    </message>
    <message>
        <source>tensor </source>
        <translation>张量 </translation>
    </message>
    <message>
        <source>it holds no table of measurements, such as mov.csv or vec.csv</source>
        <translation>其中没有测量数据表，例如 mov.csv 或 vec.csv</translation>
    </message>
    <message>
        <source>it has measurements of {}; choose one with --chip</source>
        <translation>其中有 {} 的测量数据；请用 --chip 选择一个</translation>
    </message>
    <message>
        <source>a size that was measured more than once has its mean rate</source>
        <translation>多次测量的同一大小取平均速率</translation>
    </message>
    <message>
        <source>it lacks the columns of a table of measurements, and was not used</source>
        <translation>它缺少测量数据表应有的列，未被使用</translation>
    </message>
    <message>
        <source>the clock of the {} is unknown; give its frequency in chips.csv</source>
        <translation>{} 的时钟频率未知；请在 chips.csv 中给出</translation>
    </message>
    <message>
        <source>buffer sizes and peak rates that chips.csv does not give are the {}&apos;s</source>
        <translation>chips.csv 未给出的缓冲区大小和峰值速率沿用 {} 的值</translation>
    </message>
    <message>
        <source>{} (with {} curves)</source>
        <translation>{}（使用 {} 的曲线）</translation>
    </message>
    <message>
        <source>the curve {} needs a known axis, knots in rising order, and rates of at least 0.001</source>
        <translation>曲线 {} 须有已知的横轴、递增的节点，且速率不低于 0.001</translation>
    </message>
    <message>
        <source>clocks, rates and cycles must be positive, and the L2 miss divisor from 1 to 1000</source>
        <translation>时钟频率、速率和周期数必须为正，L2 未命中除数须在 1 到 1000 之间</translation>
    </message>
    <message>
        <source>the {} model cannot stand in for &quot;{}&quot;; it can for {}</source>
        <translation>{} 模型不能代替“{}”；可以代替：{}</translation>
    </message>
    <message>
        <source>the model has no curves for the {}: cycles are the {}&apos;s, timed at {}</source>
        <translation>模型没有 {} 的曲线：周期数沿用 {} 的值，按 {} 计时</translation>
    </message>
    <message>
        <source>{} curve</source>
        <translation>{} 条曲线</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is left over</source>
        <translation>“{}”是多余的</translation>
    </message>
    <message>
        <source>a formula is longer than the limit of {} characters</source>
        <translation>公式超过了 {} 个字符的上限</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a pipe</source>
        <translation>“{}”不是流水线</translation>
    </message>
    <message>
        <source>no price: </source>
        <translation>无法估算：</translation>
    </message>
    <message>
        <source>the editor holds at most {}</source>
        <translation>编辑器最多容纳 {}</translation>
    </message>
    <message>
        <source>&quot;{}&quot; would lie past the last column; copy the header too, and each cell goes under its own</source>
        <translation>“{}”会超出最后一列；请连同表头一起复制，各单元格会放到对应的列下</translation>
    </message>
    <message>
        <source>at most {} columns can be pasted</source>
        <translation>最多可粘贴 {} 列</translation>
    </message>
    <message>
        <source> ({})</source>
        <translation>（{}）</translation>
    </message>
    <message>
        <source>deadlock</source>
        <translation>死锁</translation>
    </message>
    <message>
        <source>{} {} needs {} from line {}, which is held up</source>
        <translation>{0}{1} 需要来自第 {3} 行的 {2}，而该行已被阻塞</translation>
    </message>
    <message>
        <source>:</source>
        <translation>：</translation>
    </message>
    <message>
        <source>;</source>
        <translation>；</translation>
    </message>
    <message>
        <source>{} waits forever: {}</source>
        <translation>{} 将永远等待：{}</translation>
    </message>
    <message>
        <source>no SET_FLAG is left for </source>
        <translation>已没有 SET_FLAG 可置位 </translation>
    </message>
    <message>
        <source>nothing writes {}; list it under reads_ready if it is ready at the start</source>
        <translation>没有指令写入{}；若它一开始就已就绪，请将其列在 reads_ready 中</translation>
    </message>
    <message>
        <source>{} sets {}, and nothing waits for it</source>
        <translation>{} 置位了 {}，但没有指令等待它</translation>
    </message>
    <message>
        <source>{} {} {}, and no flag orders it after {}, which {} it</source>
        <translation>{0} {1}{2}，但没有 Flag 保证它排在{4}该张量的 {3} 之后</translation>
    </message>
    <message>
        <source>{} has an operand that is larger than {}, which holds {}</source>
        <translation>{} 有一个操作数大于 {} 的容量（{}）</translation>
    </message>
    <message>
        <source>{} holds {}, but {} in use take {} once {} starts</source>
        <translation>{0} 的容量为 {1}，但 {4} 开始后，使用中的 {2}共占 {3}</translation>
    </message>
    <message>
        <source>{} tensor</source>
        <translation>{} 个张量</translation>
    </message>
    <message>
        <source>the row has {} under a header of {}; quote any cell that holds the separator</source>
        <translation>该行有 {}，而表头有 {} 列；含分隔符的单元格须加引号</translation>
    </message>
    <message>
        <source>the kernel has a character that its file&apos;s encoding, {}, cannot hold</source>
        <translation>Kernel 中有字符无法用其文件的编码 {} 表示</translation>
    </message>
    <message>
        <source>{} {} waits at line {} for {} {}</source>
        <translation>{}{} 在第 {} 行等待 {} {}</translation>
    </message>
    <message>
        <source>tensor {} is {} before an earlier instruction is done with it; order the two with a flag</source>
        <translation>张量 {} 在更早的指令用完之前就被{}；请用 Flag 约束两者的先后</translation>
    </message>
    <message>
        <source>written</source>
        <translation>写入</translation>
    </message>
    <message>
        <source>read</source>
        <translation>读取</translation>
    </message>
    <message>
        <source>flag {} is set, and nothing waits for it</source>
        <translation>Flag {} 被置位，但没有指令等待它</translation>
    </message>
    <message>
        <source>Nothing joins this kernel&apos;s pipes. Fill the reads and writes columns of its instructions.csv, or add SET_FLAG and WAIT_FLAG rows.</source>
        <translation>此 Kernel 的各流水线之间没有关联。请填写其 instructions.csv 的 reads 和 writes 列，或添加 SET_FLAG 和 WAIT_FLAG 行。</translation>
    </message>
    <message>
        <source>this block has no END</source>
        <translation>此语句块缺少 END</translation>
    </message>
    <message>
        <source>blocks nest deeper than the limit of {}</source>
        <translation>语句块的嵌套超过了 {} 层的上限</translation>
    </message>
    <message>
        <source>it has more than the limit of {} names and blocks</source>
        <translation>名称和语句块的数量超过了 {} 个的上限</translation>
    </message>
    <message>
        <source>write it like REPEAT 8 AS i</source>
        <translation>应写成 REPEAT 8 AS i 的形式</translation>
    </message>
    <message>
        <source>write it like PARAM tile = 4096, with a name of letters, digits and _</source>
        <translation>应写成 PARAM tile = 4096 的形式，名称由字母、数字和 _ 组成</translation>
    </message>
    <message>
        <source>a PARAM cannot stand in a block; use LET</source>
        <translation>PARAM 不能位于语句块内；请改用 LET</translation>
    </message>
    <message>
        <source>{} is defined twice</source>
        <translation>{} 被定义了两次</translation>
    </message>
    <message>
        <source>this END has no REPEAT or IF</source>
        <translation>此 END 没有对应的 REPEAT 或 IF</translation>
    </message>
    <message>
        <source>a brace never closes</source>
        <translation>花括号未闭合</translation>
    </message>
    <message>
        <source>a block repeats a whole number of times, from 0; use ceil() or floor()</source>
        <translation>语句块的重复次数须为非负整数；请使用 ceil() 或 floor()</translation>
    </message>
    <message>
        <source>its formula divides by zero, or uses a name that has no value</source>
        <translation>其公式除以零，或使用了没有值的名称</translation>
    </message>
    <message>
        <source>its blocks take more than the limit of {}</source>
        <translation>其语句块的执行超过了 {}的上限</translation>
    </message>
    <message>
        <source>its blocks unroll to more than the limit of {} or {}</source>
        <translation>其语句块展开后超过了 {}或 {}的上限</translation>
    </message>
    <message>
        <source>its formula gives no whole number; use ceil() or floor()</source>
        <translation>其公式的结果不是整数；请使用 ceil() 或 floor()</translation>
    </message>
    <message>
        <source>the kernel has no PARAM named &quot;{}&quot;, so its setting is not used</source>
        <translation>Kernel 中没有名为“{}”的 PARAM，因此未使用该设置</translation>
    </message>
    <message>
        <source>its shapes and its data types differ in number</source>
        <translation>其 Shape 与数据类型的个数不一致</translation>
    </message>
    <message>
        <source>the size of its data type {} is not known</source>
        <translation>其数据类型 {} 的大小未知</translation>
    </message>
    <message>
        <source>its shape &quot;{}&quot; has a side that is not known</source>
        <translation>其 Shape“{}”有一维未知</translation>
    </message>
    <message>
        <source>its shape &quot;{}&quot; is absurdly large</source>
        <translation>其 Shape“{}”大得不合理</translation>
    </message>
    <message>
        <source>it does not run on a known number of AI cores</source>
        <translation>它所用的 AI Core 数量未知</translation>
    </message>
    <message>
        <source>a gather reads only part of its input</source>
        <translation>Gather 只读取输入的一部分</translation>
    </message>
    <message>
        <source>a point noted as an outlier was dropped</source>
        <translation>已丢弃标注为离群值的点</translation>
    </message>
    <message>
        <source>a point was moved to the size that its note gives</source>
        <translation>已按备注将一个点移到指定的大小</translation>
    </message>
    <message>
        <source>a rate was doubled, as its note asks</source>
        <translation>已按备注将一个速率加倍</translation>
    </message>
    <message>
        <source>the row does not say what was measured: it needs src and dst, or instruction and dtype</source>
        <translation>该行未说明测量对象：需要 src 和 dst，或 instruction 和 dtype</translation>
    </message>
    <message>
        <source>MMAD on BF16 was never measured; it is priced on the FP16 curve</source>
        <translation>BF16 的 MMAD 从未实测过；按 FP16 的曲线估算</translation>
    </message>
    <message>
        <source>the cube pads m, k and n to multiples of 16, which this price leaves out</source>
        <translation>Cube 会把 m、k、n 补齐到 16 的倍数，此估算未计入这一点</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a number; write values like 1024,4096 or 1..4 or 256..2048+256 or 1024..16384*2</source>
        <translation>“{}”不是数字；取值应写成 1024,4096、1..4、256..2048+256 或 1024..16384*2 的形式</translation>
    </message>
    <message>
        <source>&quot;{}&quot; does not rise from its first value to its last</source>
        <translation>“{}”不是从首值递增到末值</translation>
    </message>
    <message>
        <source>no price at line {}: {}</source>
        <translation>第 {} 行无法估算：{}</translation>
    </message>
    <message>
        <source>it has no instructions</source>
        <translation>它没有指令</translation>
    </message>
    <message>
        <source>the kernel has no parameters; add a row like PARAM tile = 4096, and use the name in its cells</source>
        <translation>Kernel 没有参数；请添加形如 PARAM tile = 4096 的行，并在单元格中使用该名称</translation>
    </message>
    <message>
        <source>a sweep varies one or two parameters</source>
        <translation>一次扫描只能改变一到两个参数</translation>
    </message>
    <message>
        <source>the kernel has no PARAM named &quot;{}&quot;; it has {}</source>
        <translation>Kernel 中没有名为“{}”的 PARAM；现有：{}</translation>
    </message>
    <message>
        <source>the two parameters of a sweep must differ</source>
        <translation>扫描的两个参数不能相同</translation>
    </message>
    <message>
        <source>a parameter to sweep needs values, like 1024..16384*2</source>
        <translation>要扫描的参数需要取值，例如 1024..16384*2</translation>
    </message>
    <message>
        <source>No point gives a sound kernel.</source>
        <translation>没有任何一组取值能得到正确的 Kernel。</translation>
    </message>
    <message>
        <source>Best:</source>
        <translation>最优：</translation>
    </message>
    <message>
        <source> {} = {},</source>
        <translation>{} = {}，</translation>
    </message>
    <message>
        <source>{} with an ideal cost of {}{}.</source>
        <translation>{}理想开销为 {}{}。</translation>
    </message>
    <message>
        <source>en</source>
        <translation>zh-CN</translation>
    </message>
    <message>
        <source>And {}.</source>
        <translation>另有 {}。</translation>
    </message>
    <message>
        <source>input {} is on a node that no output needs</source>
        <translation>输入 {} 所在的节点不被任何输出需要</translation>
    </message>
    <message>
        <source>{} reads {} from outside, and is not listed as an input</source>
        <translation>{} 从外部读取 {}，但未列为输入</translation>
    </message>
    <message>
        <source>input {} reads {}, which is inside</source>
        <translation>输入 {} 读取的 {} 位于内部</translation>
    </message>
    <message>
        <source>{} is read outside, by {}, and is not listed as an output</source>
        <translation>{} 被外部的 {} 读取，但未列为输出</translation>
    </message>
    <message>
        <source>input {} is listed twice</source>
        <translation>输入 {} 被列出了两次</translation>
    </message>
    <message>
        <source>input {} is not connected</source>
        <translation>输入 {} 未连接</translation>
    </message>
    <message>
        <source>input {} reads {}, and the first of its group reads {}</source>
        <translation>输入 {} 读取 {}，而同组的第一个读取 {}</translation>
    </message>
    <message>
        <source>a boundary needs an output</source>
        <translation>边界至少需要一个输出</translation>
    </message>
    <message>
        <source>output {} is not in the graph of the first</source>
        <translation>输出 {} 与第一个输出不在同一张图中</translation>
    </message>
    <message>
        <source>{} has no output {}</source>
        <translation>{} 没有输出 {}</translation>
    </message>
    <message>
        <source>output {} is listed twice</source>
        <translation>输出 {} 被列出了两次</translation>
    </message>
    <message>
        <source>{} and {} are in different subgraphs</source>
        <translation>{} 和 {} 位于不同的子图</translation>
    </message>
    <message>
        <source>there is no subgraph named &quot;{}&quot;</source>
        <translation>没有名为“{}”的子图</translation>
    </message>
    <message>
        <source>there is no node named &quot;{}&quot;{}</source>
        <translation>没有名为“{}”的节点{}</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not in the same subgraph as the rest</source>
        <translation>“{}”与其余节点不在同一子图</translation>
    </message>
    <message>
        <source>these names are in both {} and {}; say which subgraph is meant</source>
        <translation>这些名称同时出现在 {} 和 {} 中；请指明是哪个子图</translation>
    </message>
    <message>
        <source>an ACL graph has no data edges, so fusion cannot be judged on it</source>
        <translation>ACL 图没有数据边，无法据此判断能否融合</translation>
    </message>
    <message>
        <source>name either the nodes to fuse, or the inputs and outputs of a boundary</source>
        <translation>请指定要融合的节点，或者边界的输入和输出，二者择一</translation>
    </message>
    <message>
        <source>a count is no whole number, and was left out</source>
        <translation>有计数不是整数，已略去</translation>
    </message>
    <message>
        <source>{} is set to &quot;{}&quot;; it must be on or off</source>
        <translation>{} 被设为“{}”；只能是 on 或 off</translation>
    </message>
    <message>
        <source>the compiler takes on and off only in lower case; saving the switches mends that</source>
        <translation>编译器只接受小写的 on 和 off；保存开关即可修正</translation>
    </message>
    <message>
        <source>a switch file may be at most 1 MiB long</source>
        <translation>开关文件不能超过 1 MiB</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is no group of passes; the groups are GraphFusion and UBFusion</source>
        <translation>“{}”不是融合规则的分组；分组只有 GraphFusion 和 UBFusion</translation>
    </message>
    <message>
        <source>it holds more than one JSON document</source>
        <translation>其中包含不止一个 JSON 文档</translation>
    </message>
    <message>
        <source>each line must be Name:on or Name:off</source>
        <translation>每行须为 Name:on 或 Name:off</translation>
    </message>
    <message>
        <source>{} is set twice</source>
        <translation>{} 被设置了两次</translation>
    </message>
    <message>
        <source>it names no passes; open a fusion_result.json, a fusion switch file or a compiled graph</source>
        <translation>其中没有融合规则；请打开 fusion_result.json、融合开关文件或编译图</translation>
    </message>
    <message>
        <source>Pass</source>
        <translation>融合规则</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>图</translation>
    </message>
    <message>
        <source>Matches</source>
        <translation>匹配次数</translation>
    </message>
    <message>
        <source>Effects</source>
        <translation>生效次数</translation>
    </message>
    <message>
        <source>Refusals</source>
        <translation>拒绝次数</translation>
    </message>
    <message>
        <source>Repository hits</source>
        <translation>知识库命中</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>节点数</translation>
    </message>
    <message>
        <source>Requested</source>
        <translation>请求的状态</translation>
    </message>
    <message>
        <source>fault</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>cycle</source>
        <translation>环</translation>
    </message>
    <message>
        <source>inside</source>
        <translation>内部</translation>
    </message>
    <message>
        <source>outside</source>
        <translation>外部</translation>
    </message>
    <message>
        <source>input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source> to </source>
        <translation> → </translation>
    </message>
    <message>
        <source>output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>member</source>
        <translation>成员</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>By pass</source>
        <translation>融合规则</translation>
    </message>
    <message>
        <source>Made of</source>
        <translation>组成</translation>
    </message>
    <message>
        <source>this graph has no streams yet; open the Build stage of its dump (made with DUMP_GE_GRAPH=1 or 2), or the .om</source>
        <translation>此图尚未分配流；请打开其 dump（用 DUMP_GE_GRAPH=1 或 2 生成）的 Build 阶段，或打开 .om</translation>
    </message>
    <message>
        <source>this stage has streams and no events yet; open the Build stage, or the .om</source>
        <translation>此阶段已分配流，但还没有事件；请打开 Build 阶段或 .om</translation>
    </message>
    <message>
        <source>{}{} waits for {} from {}</source>
        <translation>{0}{1} 等待 {3} 的 {2}</translation>
    </message>
    <message>
        <source>, which comes after </source>
        <translation>，而排在它之前的是 </translation>
    </message>
    <message>
        <source>; that</source>
        <translation>；后者</translation>
    </message>
    <message>
        <source>its turn</source>
        <translation>执行完成</translation>
    </message>
    <message>
        <source>deadlock: {}, which comes after {}</source>
        <translation>死锁：{}，而排在它之前的是 {}</translation>
    </message>
    <message>
        <source>the syncs whose partners may lie outside the capture</source>
        <translation>另一端可能在捕获范围之外的同步</translation>
    </message>
    <message>
        <source>the order of edges, since there are so many deadlocks</source>
        <translation>各条边的先后顺序（死锁过多）</translation>
    </message>
    <message>
        <source>{} needs {}, and nothing makes it wait</source>
        <translation>{} 需要 {}，但没有任何同步让它等待</translation>
    </message>
    <message>
        <source>{} from {} to {} orders nothing that the rest does not</source>
        <translation>从 {1} 到 {2} 的 {0} 是多余的，其余同步已能保证该顺序</translation>
    </message>
    <message>
        <source>Stream</source>
        <translation>流</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Link</source>
        <translation>连接</translation>
    </message>
    <message>
        <source> stream</source>
        <translation>所在的流</translation>
    </message>
    <message>
        <source>it is no compiled graph; open a ge_proto or ge_onnx dump, an .om, an .air or ATC&apos;s JSON</source>
        <translation>它不是编译图；请打开 ge_proto 或 ge_onnx dump、.om、.air 或 ATC 的 JSON</translation>
    </message>
    <message>
        <source>Passes</source>
        <translation>融合规则</translation>
    </message>
    <message>
        <source>Original operators</source>
        <translation>原始算子</translation>
    </message>
    <message>
        <source>{} of the graph&apos;s {} ({}%) joined {} by name</source>
        <translation>图的 {1}中，有 {0} 个（{2}%）按名称关联到 {3}</translation>
    </message>
    <message>
        <source>{} operator</source>
        <translation>{} 个算子</translation>
    </message>
    <message>
        <source>{} measured task</source>
        <translation>{} 个实测任务</translation>
    </message>
    <message>
        <source>there is no stage &quot;{}&quot;; there are: {}</source>
        <translation>没有名为“{}”的阶段；可选：{}</translation>
    </message>
    <message>
        <source>branch</source>
        <translation>分支</translation>
    </message>
    <message>
        <source>attached</source>
        <translation>附属流</translation>
    </message>
    <message>
        <source>label {}</source>
        <translation>标签 {}</translation>
    </message>
    <message>
        <source>it is a piece of a split export, and not all pieces are open; open their folder</source>
        <translation>它是分片导出的一部分，而分片未全部打开；请打开它们所在的文件夹</translation>
    </message>
    <message>
        <source>it holds no slice, instant or counter</source>
        <translation>其中没有区间事件、瞬时事件或计数器</translation>
    </message>
    <message>
        <source>Chrome trace JSON (msprof, torch_npu, Kineto)</source>
        <translation>Chrome Trace JSON（msprof、torch_npu、Kineto）</translation>
    </message>
    <message>
        <source>an entry that is not an event was skipped</source>
        <translation>已跳过不是事件的条目</translation>
    </message>
    <message>
        <source>an event with no usable &quot;ts&quot; was skipped</source>
        <translation>已跳过没有可用“ts”的事件</translation>
    </message>
    <message>
        <source>a slice with a missing, negative or absurd &quot;dur&quot; was kept with length 0</source>
        <translation>“dur”缺失、为负或不合理的区间事件已按时长 0 保留</translation>
    </message>
    <message>
        <source>a counter value that is no finite number was skipped</source>
        <translation>已跳过不是有限数的计数器值</translation>
    </message>
    <message>
        <source>an empty event was skipped</source>
        <translation>已跳过空事件</translation>
    </message>
    <message>
        <source>an event with no &quot;ph&quot; was skipped</source>
        <translation>已跳过没有“ph”的事件</translation>
    </message>
    <message>
        <source>an event of phase &quot;{}&quot;, which is not drawn, was skipped</source>
        <translation>已跳过不予绘制的“{}”类事件</translation>
    </message>
    <message>
        <source>an event whose &quot;ph&quot; is not one letter was skipped</source>
        <translation>已跳过“ph”不是单个字母的事件</translation>
    </message>
    <message>
        <source>a flow end with no start gives no arrow of its own</source>
        <translation>只有终点、没有起点的连线不单独画箭头</translation>
    </message>
    <message>
        <source>a flow start with no end gives no arrow</source>
        <translation>只有起点、没有终点的连线不画箭头</translation>
    </message>
    <message>
        <source>a flow with an end on no slice gives no arrow</source>
        <translation>端点不在任何区间事件上的连线不画箭头</translation>
    </message>
    <message>
        <source>an end event with no begin was dropped</source>
        <translation>已丢弃没有开始事件的结束事件</translation>
    </message>
    <message>
        <source>a slice that never ends is drawn to the end of the run, and left out of totals</source>
        <translation>始终未结束的区间事件画到运行末尾，且不计入合计</translation>
    </message>
    <message>
        <source>an arrow that repeats a dependency, for another core or view, is counted once</source>
        <translation>为其他核或视图重复同一依赖的箭头只计一次</translation>
    </message>
    <message>
        <source>This merged trace has no dependency arrows. Open the run&apos;s raw records with their dyn_topo.txt, topo.json or deps.json.</source>
        <translation>这份合并的 Trace 没有依赖箭头。请打开该次运行的原始记录及其 dyn_topo.txt、topo.json 或 deps.json。</translation>
    </message>
    <message>
        <source>A merged trace has no instructions. Open a kernel&apos;s instructions.csv to price it.</source>
        <translation>合并的 Trace 没有指令。打开 Kernel 的 instructions.csv 即可估算开销。</translation>
    </message>
    <message>
        <source>a bar that the writer invented or repeated is left out of the statistics</source>
        <translation>写出工具虚构或重复的任务条不计入统计</translation>
    </message>
    <message>
        <source>all its times are whole numbers; they are read as microseconds, but may be the simulator&apos;s cycles</source>
        <translation>其中的时间全是整数；已按微秒读取，但也可能是仿真器的周期数</translation>
    </message>
    <message>
        <source>it has more than the limit of {}</source>
        <translation>它超过了上限（{}）</translation>
    </message>
    <message>
        <source>This file has no flow events. The trace_view.json of torch_npu and the msprof_*.json of msprof have them.</source>
        <translation>此文件没有连线（flow）事件。torch_npu 的 trace_view.json 和 msprof 的 msprof_*.json 中才有。</translation>
    </message>
    <message>
        <source>A timeline has no instructions. Open a kernel&apos;s instructions.csv to price it.</source>
        <translation>时间线没有指令。打开 Kernel 的 instructions.csv 即可估算开销。</translation>
    </message>
    <message>
        <source>it holds no timeline, graph or kernel{}. npuscope opens: {}</source>
        <translation>其中没有时间线、图或 Kernel{}。npuscope 可以打开：{}</translation>
    </message>
    <message>
        <source>an archive nested more than {} deep was not opened</source>
        <translation>嵌套超过 {} 层的压缩包未打开</translation>
    </message>
    <message>
        <source>it was passed over: </source>
        <translation>已略过：</translation>
    </message>
    <message>
        <source>no file was given</source>
        <translation>未指定文件</translation>
    </message>
    <message>
        <source>it holds more than the limit of {}; open a folder further down</source>
        <translation>其内容超过了 {}的上限；请打开更下层的文件夹</translation>
    </message>
    <message>
        <source>the folder cannot be read: </source>
        <translation>无法读取文件夹：</translation>
    </message>
    <message>
        <source>a folder more than {} deep was not searched</source>
        <translation>深度超过 {} 层的文件夹未搜索</translation>
    </message>
    <message>
        <source>it was not used, since another switch file is open</source>
        <translation>已打开另一个开关文件，因此未使用它</translation>
    </message>
    <message>
        <source>fusion switch files</source>
        <translation>融合开关文件</translation>
    </message>
    <message>
        <source>what the file lacks, since it is cut short</source>
        <translation>文件缺失的部分（文件被截断）</translation>
    </message>
    <message>
        <source>a subgraph is in the file twice; its compiled copy is shown</source>
        <translation>有子图在文件中出现两次；显示的是编译后的那份</translation>
    </message>
    <message>
        <source>a node names a subgraph that the file does not hold</source>
        <translation>有节点引用了文件中不存在的子图</translation>
    </message>
    <message>
        <source>where the subgraphs run, which a ge_onnx dump does not tell; its ge_proto twin does</source>
        <translation>子图的执行位置（ge_onnx dump 未给出，对应的 ge_proto 文件中才有）</translation>
    </message>
    <message>
        <source>two nodes of one graph have the same name; edges go to the first</source>
        <translation>同一张图中有两个节点同名；边连到第一个</translation>
    </message>
    <message>
        <source>an input names no port of a node in its graph, and was left out; the first is &quot;{}&quot; of {}</source>
        <translation>有输入未指向本图中任何节点的端口，已略去；第一个是 {1} 的“{0}”</translation>
    </message>
    <message>
        <source>a Send or Recv node has no event_id or notify_id, and was not paired</source>
        <translation>有 Send 或 Recv 节点缺少 event_id 或 notify_id，未参与配对</translation>
    </message>
    <message>
        <source>the Send and Recv nodes that have no id</source>
        <translation>没有 ID 的 Send 和 Recv 节点</translation>
    </message>
    <message>
        <source>offline models (.om)</source>
        <translation>离线模型（.om）</translation>
    </message>
    <message>
        <source>ge_proto dumps</source>
        <translation>ge_proto dump</translation>
    </message>
    <message>
        <source>ge_onnx dumps</source>
        <translation>ge_onnx dump</translation>
    </message>
    <message>
        <source>ATC&apos;s JSON of a model</source>
        <translation>ATC 导出的模型 JSON</translation>
    </message>
    <message>
        <source>saved graphs (.air)</source>
        <translation>保存的图（.air）</translation>
    </message>
    <message>
        <source>ACL graph dumps</source>
        <translation>ACL 图 dump</translation>
    </message>
    <message>
        <source>it holds no node</source>
        <translation>其中没有节点</translation>
    </message>
    <message>
        <source>a measured task was not joined, since several nodes have its name</source>
        <translation>有实测任务与多个节点同名，未作关联</translation>
    </message>
    <message>
        <source>a measured task has a node&apos;s name and belongs to another model, so it was not joined</source>
        <translation>有实测任务与节点同名，但属于另一个模型，未作关联</translation>
    </message>
    <message>
        <source>This graph has no edges.</source>
        <translation>此图没有边。</translation>
    </message>
    <message>
        <source>A compiled graph has no times. Add its profile to see what each node took.</source>
        <translation>编译图没有时间信息。添加其性能数据，即可查看各节点的耗时。</translation>
    </message>
    <message>
        <source>; the profile may be of another model, or of an earlier build</source>
        <translation>；性能数据可能来自另一个模型或更早的编译</translation>
    </message>
    <message>
        <source>it is not a valid model: </source>
        <translation>它不是有效的模型：</translation>
    </message>
    <message>
        <source>its graph is damaged or cut short</source>
        <translation>其中的图已损坏或被截断</translation>
    </message>
    <message>
        <source>its graph is damaged</source>
        <translation>其中的图已损坏</translation>
    </message>
    <message>
        <source>it does not have the header of an .om</source>
        <translation>它没有 .om 的文件头</translation>
    </message>
    <message>
        <source>it is encrypted; convert the model again without encryption</source>
        <translation>它已加密；请不加密重新转换模型</translation>
    </message>
    <message>
        <source>an .om of type {} is unsupported; a standard, IR or flow model opens</source>
        <translation>不支持类型为 {} 的 .om；可以打开标准、IR 或 flow 模型</translation>
    </message>
    <message>
        <source>it is cut short: its header promises more bytes</source>
        <translation>它被截断了：文件头声明的字节数更多</translation>
    </message>
    <message>
        <source>its table of partitions does not fit the length in its header</source>
        <translation>其分区表与文件头中的长度不符</translation>
    </message>
    <message>
        <source>it goes on past the length in its header; the rest was not read</source>
        <translation>其内容超出了文件头中的长度；超出部分未读取</translation>
    </message>
    <message>
        <source>an attribute&apos;s compressed key is not in the model&apos;s table; it was left out</source>
        <translation>有属性的压缩键不在模型的表中，已略去</translation>
    </message>
    <message>
        <source>one node or subgraph is over {} MiB long</source>
        <translation>有节点或子图超过了 {} MiB</translation>
    </message>
    <message>
        <source>it is not valid protobuf text: </source>
        <translation>它不是有效的 protobuf 文本：</translation>
    </message>
    <message>
        <source>the file is cut short; every whole node was kept</source>
        <translation>文件被截断；完整的节点均已保留</translation>
    </message>
    <message>
        <source>the case &quot;{}&quot; lists no tasks; these do: {}</source>
        <translation>用例“{}”没有列出任务；以下用例有：{}</translation>
    </message>
    <message>
        <source>{} is named &quot;{}&quot;; there are: {}{}</source>
        <translation>{}名为“{}”；现有：{}{}</translation>
    </message>
    <message>
        <source>no listing</source>
        <translation>没有任务清单</translation>
    </message>
    <message>
        <source>more than one listing</source>
        <translation>不止一份任务清单</translation>
    </message>
    <message>
        <source>, and more</source>
        <translation> 等</translation>
    </message>
    <message>
        <source>there is no {} graph in this file, so the {} one is shown</source>
        <translation>此文件中没有 {} 图，因此显示 {} 图</translation>
    </message>
    <message>
        <source>HCCL&apos;s bilateral rewrite rejects a Read over RDMA; it is mirrored here like any other</source>
        <translation>HCCL 的双边改写不接受 RDMA 上的 Read；这里仍与其他任务一样做了镜像</translation>
    </message>
    <message>
        <source>it lists no tasks{}. A system test prints them after checker.EnableTaskPrint(), and hccl_vm once its checker has run</source>
        <translation>其中{}没有列出任务。系统测试在调用 checker.EnableTaskPrint() 后才会打印任务，hccl_vm 则在其校验器运行后打印</translation>
    </message>
    <message>
        <source> for any of its </source>
        <translation>的 </translation>
    </message>
    <message>
        <source>there is no listing to check for {}; the table &quot;cases&quot; has their verdicts</source>
        <translation>有 {}没有可检查的任务清单；其结论见“用例”表</translation>
    </message>
    <message>
        <source>insight dumps of HCCL&apos;s checker</source>
        <translation>HCCL 校验器的 insight dump</translation>
    </message>
    <message>
        <source>its TaskGraph .dot files</source>
        <translation>其 TaskGraph .dot 文件</translation>
    </message>
    <message>
        <source>its test logs and hccl_vm logs</source>
        <translation>其测试日志和 hccl_vm 日志</translation>
    </message>
    <message>
        <source>a time or size that is negative or no number was left out</source>
        <translation>已略去为负或不是数字的时间或大小</translation>
    </message>
    <message>
        <source>a link that is not named by two ranks was left out</source>
        <translation>已略去未以两个 Rank 命名的链路</translation>
    </message>
    <message>
        <source>it is not valid JSON: {}</source>
        <translation>它不是有效的 JSON：{}</translation>
    </message>
    <message>
        <source>it is not valid JSON, or is cut short: {}</source>
        <translation>它不是有效的 JSON，或被截断：{}</translation>
    </message>
    <message>
        <source>an operation with no start or length is not on the timeline</source>
        <translation>没有开始时间或时长的通信算子不在时间线上显示</translation>
    </message>
    <message>
        <source>Open the ranks&apos; trace_view.json files too, for the notifies between them.</source>
        <translation>同时打开各 Rank 的 trace_view.json，即可看到它们之间的 Notify。</translation>
    </message>
    <message>
        <source>it lists no operation and no link</source>
        <translation>其中没有列出通信算子或链路</translation>
    </message>
    <message>
        <source>its {} are samples with no total, and are not added up</source>
        <translation>其中的 {}只是抽样，没有合计，因此不作累加</translation>
    </message>
    <message>
        <source>a task&apos;s place could not be read, and the task was left out</source>
        <translation>有任务的位置无法读取，已略去该任务</translation>
    </message>
    <message>
        <source>the graph is cut short, so edges may be missing</source>
        <translation>图被截断，可能缺少一些边</translation>
    </message>
    <message>
        <source>there are two nodes {}</source>
        <translation>有两个编号为 {} 的节点</translation>
    </message>
    <message>
        <source>the graph has no tasks</source>
        <translation>图中没有任务</translation>
    </message>
    <message>
        <source>an edge names a node that is not there, and was left out</source>
        <translation>有边指向不存在的节点，已略去</translation>
    </message>
    <message>
        <source>a task could not be read, and is taken to do nothing</source>
        <translation>有任务无法读取，视为不做任何事</translation>
    </message>
    <message>
        <source>{} (first at line {})</source>
        <translation>{}（首次出现在第 {} 行）</translation>
    </message>
    <message>
        <source>rank {} is past the limit of {}</source>
        <translation>Rank {} 超过了 {} 的上限</translation>
    </message>
    <message>
        <source>a graph has more than the limit of {}</source>
        <translation>有图超过了 {}的上限</translation>
    </message>
    <message>
        <source>it is not valid MessagePack, or is cut short</source>
        <translation>它不是有效的 MessagePack，或被截断</translation>
    </message>
    <message>
        <source>it is not a graph of the V3 checker, whose dumps alone are read</source>
        <translation>它不是 V3 校验器的图；只能读取 V3 校验器的 dump</translation>
    </message>
    <message>
        <source>its schema is newer than version 1, and was read as that</source>
        <translation>其 schema 比版本 1 新，已按版本 1 读取</translation>
    </message>
    <message>
        <source>a node has no id, or names a lane that is not there</source>
        <translation>有节点缺少 ID，或引用了不存在的泳道</translation>
    </message>
    <message>
        <source>manifest.json is not valid JSON, so the collective is inferred</source>
        <translation>manifest.json 不是有效的 JSON，因此集合通信类型是推断的</translation>
    </message>
    <message>
        <source>return code </source>
        <translation>返回码 </translation>
    </message>
    <message>
        <source>there is no rule for the result of command {}</source>
        <translation>没有适用于命令 {} 的结果校验规则</translation>
    </message>
    <message>
        <source>the compressed file is cut short; all before the cut was read</source>
        <translation>压缩文件被截断；截断处之前的内容均已读取</translation>
    </message>
    <message>
        <source>a process with microcode does not say its rank; ranks are taken to rise with the PID</source>
        <translation>有带微码的进程未说明其 Rank；假定 Rank 随 PID 递增</translation>
    </message>
    <message>
        <source>a line of microcode is missing, or torn by another process&apos;s output</source>
        <translation>有一行微码缺失，或被其他进程的输出打断</translation>
    </message>
    <message>
        <source>a queue has not as many tasks as its header says</source>
        <translation>有队列的任务数与其头部声明的不符</translation>
    </message>
    <message>
        <source>the tasks of rank {} are not in the log</source>
        <translation>日志中没有 Rank {} 的任务</translation>
    </message>
    <message>
        <source>a CCU listing belongs to no CCU task, and was left out</source>
        <translation>有 CCU 任务清单不属于任何 CCU 任务，已略去</translation>
    </message>
    <message>
        <source>the log ends inside this case, so its listing may be cut short</source>
        <translation>日志在此用例中途结束，其任务清单可能不完整</translation>
    </message>
    <message>
        <source>the indices of a queue skip a task</source>
        <translation>有队列的序号跳过了任务</translation>
    </message>
    <message>
        <source>the indices of a queue go back</source>
        <translation>有队列的序号出现倒退</translation>
    </message>
    <message>
        <source>a CCU listing has no rank header, and was left out</source>
        <translation>有 CCU 任务清单缺少 Rank 头部，已略去</translation>
    </message>
    <message>
        <source>there is no rule for the result of &quot;{}&quot;</source>
        <translation>没有适用于“{}”的结果校验规则</translation>
    </message>
    <message>
        <source>an operation has no verdict, so its listing may be cut short</source>
        <translation>有通信算子没有校验结论，其任务清单可能不完整</translation>
    </message>
    <message>
        <source>this is not a kind of file that npuscope opens. It opens: </source>
        <translation>npuscope 无法打开此类文件。可以打开：</translation>
    </message>
    <message>
        <source>a row with no usable block_id or sub_block_id, or with too many cells, was skipped</source>
        <translation>已跳过没有可用 block_id 或 sub_block_id、或单元格过多的行</translation>
    </message>
    <message>
        <source>a cell that is not a number was left out</source>
        <translation>已略去不是数字的单元格</translation>
    </message>
    <message>
        <source>not used in full: </source>
        <translation>未完整使用：</translation>
    </message>
    <message>
        <source>its trace cannot be unpacked into the temporary folder</source>
        <translation>无法将其 Trace 解包到临时文件夹</translation>
    </message>
    <message>
        <source>in its trace: </source>
        <translation>其 Trace 中：</translation>
    </message>
    <message>
        <source>A board profile has counters and no instructions. Run msprof op simulator for flags.</source>
        <translation>上板性能数据只有计数器，没有指令。要查看 Flag，请运行 msprof op simulator。</translation>
    </message>
    <message>
        <source>the CSVs of msprof op</source>
        <translation>msprof op 的 CSV</translation>
    </message>
    <message>
        <source>its visualize_data.bin</source>
        <translation>其 visualize_data.bin</translation>
    </message>
    <message>
        <source>it holds no instruction</source>
        <translation>其中没有指令</translation>
    </message>
    <message>
        <source>This kernel has no flags, and msKPP&apos;s trace does not hold its tensors.</source>
        <translation>此 Kernel 没有 Flag，msKPP 的 Trace 也不包含其张量。</translation>
    </message>
    <message>
        <source>These are msKPP&apos;s prices. Its trace names no dtypes, so they cannot be priced again.</source>
        <translation>这些是 msKPP 的估算值。其 Trace 未给出数据类型，无法重新估算。</translation>
    </message>
    <message>
        <source>a flag that msKPP stretched for display was given its one cycle</source>
        <translation>被 msKPP 为显示而拉长的 Flag 已恢复为 1 个周期</translation>
    </message>
    <message>
        <source>msKPP&apos;s trace.json</source>
        <translation>msKPP 的 trace.json</translation>
    </message>
    <message>
        <source>a slice of a core that another file already gave was left out</source>
        <translation>已略去其他文件已给出的核的区间事件</translation>
    </message>
    <message>
        <source>it was left out, since another table is of the same core</source>
        <translation>另一张表属于同一个核，因此已略去它</translation>
    </message>
    <message>
        <source>a row with no usable instr, addr, pipe, call_count or cycles, or with too many cells, was skipped</source>
        <translation>已跳过没有可用 instr、addr、pipe、call_count 或 cycles、或单元格过多的行</translation>
    </message>
    <message>
        <source>Flags are paired in a core&apos;s trace.json; this input has none with flags.</source>
        <translation>Flag 的配对来自各核的 trace.json；此输入没有带 Flag 的 trace.json。</translation>
    </message>
    <message>
        <source>an instruction table has no times, so its rows are shown in the order of their addresses; open the trace.json beside it for a timeline</source>
        <translation>指令表没有时间，因此各行按地址顺序显示；要查看时间线，请打开同目录下的 trace.json</translation>
    </message>
    <message>
        <source>a core has an instruction table and no trace.json, so it is in the cost pane and not on the timeline</source>
        <translation>有核只有指令表而没有 trace.json，因此只出现在开销面板，不在时间线上</translation>
    </message>
    <message>
        <source>the traces of msprof op simulator</source>
        <translation>msprof op simulator 的 Trace</translation>
    </message>
    <message>
        <source>its *_instr_exe.csv</source>
        <translation>其 *_instr_exe.csv</translation>
    </message>
    <message>
        <source>a flag is set, and nothing waits for it</source>
        <translation>有 Flag 被置位，但没有指令等待它</translation>
    </message>
    <message>
        <source>a wait has no set of its flag</source>
        <translation>有等待指令的 Flag 从未被置位</translation>
    </message>
    <message>
        <source>a block is damaged or cut short; it and the rest of the file were dropped</source>
        <translation>有数据块已损坏或被截断；已丢弃它及文件的其余部分</translation>
    </message>
    <message>
        <source>a block of a kind that is not shown was passed over</source>
        <translation>已略过不予显示的数据块类型</translation>
    </message>
    <message>
        <source>a block that is not valid JSON was skipped</source>
        <translation>已跳过不是有效 JSON 的数据块</translation>
    </message>
    <message>
        <source>two columns are named &quot;{}&quot;</source>
        <translation>有两列都名为“{}”</translation>
    </message>
    <message>
        <source>it has more than the limit of {} or {}</source>
        <translation>它超过了 {}或 {}的上限</translation>
    </message>
    <message>
        <source>it has a header and no instructions</source>
        <translation>它只有表头，没有指令</translation>
    </message>
    <message>
        <source>kernel descriptions (a CSV with an &quot;instruction&quot; column)</source>
        <translation>Kernel 描述（带“instruction”列的 CSV）</translation>
    </message>
    <message>
        <source>{} has no file &quot;{}&quot;, so the usual one was read; it has: {}</source>
        <translation>{} 没有文件“{}”，因此读取了默认文件；现有：{}</translation>
    </message>
    <message>
        <source>it was chosen by the user</source>
        <translation>由用户选择</translation>
    </message>
    <message>
        <source>no part is named &quot;{}&quot;, so the file chosen for it is not used</source>
        <translation>没有名为“{}”的部分，因此未使用为它选择的文件</translation>
    </message>
    <message>
        <source>it was not joined in full: </source>
        <translation>未能完整关联：</translation>
    </message>
    <message>
        <source>it describes none of the open timelines, and was not used</source>
        <translation>它与已打开的时间线都不对应，未被使用</translation>
    </message>
    <message>
        <source>it was not used: a timeline takes one table, whose rows must fit its tasks</source>
        <translation>未被使用：一条时间线只接受一张表，且各行须与其任务对应</translation>
    </message>
    <message>
        <source>the file does not state its clock; {} is assumed, as for {}</source>
        <translation>文件未给出时钟频率；假定为 {}，与{}相同</translation>
    </message>
    <message>
        <source>the simulator</source>
        <translation>仿真器</translation>
    </message>
    <message>
        <source>a device&apos;s system counter</source>
        <translation>设备的系统计数器</translation>
    </message>
    <message>
        <source>the clock setting is not used, since this input has a known unit of time</source>
        <translation>此输入的时间单位已知，因此未使用时钟设置</translation>
    </message>
    <message>
        <source>a few timestamps lie far from all the others; the first view and utilisation leave them out</source>
        <translation>少数时间戳远离其余时间戳；初始视图和利用率不包含它们</translation>
    </message>
    <message>
        <source>there is not enough memory to open it</source>
        <translation>内存不足，无法打开</translation>
    </message>
    <message>
        <source>a row that only wraps its sub-tasks is left out, as it is in the JSON and the CSVs</source>
        <translation>已略去仅包裹其子任务的行，与 JSON 和 CSV 一致</translation>
    </message>
    <message>
        <source>a row of details or metrics names no task, and was left out</source>
        <translation>有详情或指标行未对应任何任务，已略去</translation>
    </message>
    <message>
        <source>a task that is described over and over keeps only its first details</source>
        <translation>被反复描述的任务只保留最先出现的详情</translation>
    </message>
    <message>
        <source>a connection id that more than two Python calls share gives no arrow</source>
        <translation>被两个以上 Python 调用共用的 connection id 不画箭头</translation>
    </message>
    <message>
        <source>this database has no timeline; open the capture&apos;s msprof_*.db or ascend_pytorch_profiler*.db</source>
        <translation>此数据库没有时间线；请打开采集数据中的 msprof_*.db 或 ascend_pytorch_profiler*.db</translation>
    </message>
    <message>
        <source>its per-task metrics take more than {}, and were not read; ask for them with --all-metrics</source>
        <translation>其逐任务指标超过 {}，未读取；如有需要，请使用 --all-metrics</translation>
    </message>
    <message>
        <source>it holds no task or call</source>
        <translation>其中没有任务或调用</translation>
    </message>
    <message>
        <source>a row with no usable &quot;startNs&quot; was skipped</source>
        <translation>已跳过没有可用“startNs”的行</translation>
    </message>
    <message>
        <source>a row with a missing, early or absurd &quot;endNs&quot; was kept with length 0</source>
        <translation>“endNs”缺失、过早或不合理的行已按时长 0 保留</translation>
    </message>
    <message>
        <source>the SQLite databases of msprof and torch_npu</source>
        <translation>msprof 和 torch_npu 的 SQLite 数据库</translation>
    </message>
    <message>
        <source>This file has no launches or events. The capture&apos;s trace_view.json or msprof_*.json has them.</source>
        <translation>此文件没有下发或事件信息。采集数据中的 trace_view.json 或 msprof_*.json 才有。</translation>
    </message>
    <message>
        <source>A profile has no instructions. Open a kernel&apos;s instructions.csv to price it.</source>
        <translation>性能数据没有指令。打开 Kernel 的 instructions.csv 即可估算开销。</translation>
    </message>
    <message>
        <source>it has no row with a start time</source>
        <translation>其中没有带开始时间的行</translation>
    </message>
    <message>
        <source>a task names no stream, as at profiling level 0; such tasks share one lane</source>
        <translation>有任务未标明所在的流（采集级别为 0 时即如此）；这些任务共用一条泳道</translation>
    </message>
    <message>
        <source>a row fits no task of the timeline, and was left out</source>
        <translation>有的行与时间线上的任务都对不上，已略去</translation>
    </message>
    <message>
        <source>a row with no usable start time was skipped</source>
        <translation>已跳过没有可用开始时间的行</translation>
    </message>
    <message>
        <source>a row that names no kernel, such as a row of totals, was skipped</source>
        <translation>已跳过未给出 Kernel 名称的行，例如合计行</translation>
    </message>
    <message>
        <source>a row with more cells than the header was skipped</source>
        <translation>已跳过单元格多于表头的行</translation>
    </message>
    <message>
        <source>a row has fewer cells than the header, and may be cut short</source>
        <translation>有的行单元格少于表头，可能被截断</translation>
    </message>
    <message>
        <source>a row with a missing, negative or absurd duration was kept with length 0</source>
        <translation>耗时缺失、为负或不合理的行已按时长 0 保留</translation>
    </message>
    <message>
        <source>it has no column named &quot;{}&quot;</source>
        <translation>其中没有名为“{}”的列</translation>
    </message>
    <message>
        <source>two columns are named &quot;{}&quot;; only one is used</source>
        <translation>有两列都名为“{}”；只使用了其中一列</translation>
    </message>
    <message>
        <source>{} ({}) and {} ({}) cannot share a timeline; open each alone</source>
        <translation>{}（{}）和 {}（{}）不能共用时间线；请分别打开</translation>
    </message>
    <message>
        <source>{} does not state its clock; {} is assumed</source>
        <translation>{} 未给出时钟频率；假定为 {}</translation>
    </message>
    <message>
        <source>{} is measured, but shares a timeline with simulated time, and is labelled so</source>
        <translation>{} 是实测的，但与仿真时间共用时间线，因此也标为仿真</translation>
    </message>
    <message>
        <source>as recorded; its times are too far out to be moved</source>
        <translation>按记录的时间；其时间过大，无法平移</translation>
    </message>
    <message>
        <source>no part is named &quot;{}&quot;, so its offset is not used</source>
        <translation>没有名为“{}”的部分，因此未使用其偏移</translation>
    </message>
    <message>
        <source>the offset of {} is too large</source>
        <translation>{} 的偏移过大</translation>
    </message>
    <message>
        <source>set by the user</source>
        <translation>由用户设置</translation>
    </message>
    <message>
        <source>the offset is too large for the times of {}</source>
        <translation>偏移对 {} 的时间而言过大</translation>
    </message>
    <message>
        <source>{} record</source>
        <translation>{} 条记录</translation>
    </message>
    <message>
        <source>{} run</source>
        <translation>{} 次运行</translation>
    </message>
    <message>
        <source>as recorded</source>
        <translation>按记录的时间</translation>
    </message>
    <message>
        <source>the reference</source>
        <translation>基准</translation>
    </message>
    <message>
        <source>a wait&apos;s record is not in the file</source>
        <translation>有等待对应的 Record 不在文件中</translation>
    </message>
    <message>
        <source>the profiler writes no event ids, so an event wait&apos;s record was inferred from their times</source>
        <translation>性能采集工具不记录事件 ID，因此事件等待对应的 Record 是按时间推断的</translation>
    </message>
    <message>
        <source>an event wait did not block, or its record was not captured, so its source is unknown</source>
        <translation>有事件等待未发生阻塞，或其 Record 未被采集，因此来源未知</translation>
    </message>
    <message>
        <source>a notify wait&apos;s record is in no open file; it is usually in another rank&apos;s</source>
        <translation>有 Notify 等待对应的 Record 不在已打开的文件中；它通常在其他 Rank 的文件里</translation>
    </message>
    <message>
        <source>it ends early</source>
        <translation>它提前结束了</translation>
    </message>
    <message>
        <source>the compressed data is damaged: </source>
        <translation>压缩数据已损坏：</translation>
    </message>
    <message>
        <source>the archive cannot be read: </source>
        <translation>无法读取压缩包：</translation>
    </message>
    <message>
        <source>it is encrypted; unpack it with its password first</source>
        <translation>它已加密；请先用密码解压</translation>
    </message>
    <message>
        <source>the archive is damaged or cut short ({}); what came before was read</source>
        <translation>压缩包已损坏或被截断（{}）；此前的内容已读取</translation>
    </message>
    <message>
        <source>an entry that is no plain file, such as a link, was skipped</source>
        <translation>已跳过不是普通文件的条目，例如链接</translation>
    </message>
    <message>
        <source>it expands past the limit of {} times its size or {} GiB; unpack it first</source>
        <translation>它解压后超过了原大小的 {} 倍或 {} GiB 的上限；请先解压</translation>
    </message>
    <message>
        <source>{} is damaged or cut short ({})</source>
        <translation>{} 已损坏或被截断（{}）</translation>
    </message>
    <message>
        <source>cannot be written: </source>
        <translation>无法写入：</translation>
    </message>
    <message>
        <source>it is one of the inputs, and would be lost; choose another name</source>
        <translation>它是输入文件之一，覆盖后会丢失；请换一个名称</translation>
    </message>
    <message>
        <source>the file shrank while it was being read</source>
        <translation>文件在读取期间变小了</translation>
    </message>
    <message>
        <source>it is not a regular file; save a pipe&apos;s output to a file first</source>
        <translation>它不是普通文件；请先把管道的输出保存为文件</translation>
    </message>
    <message>
        <source>there is nowhere to hold its contents: </source>
        <translation>没有地方存放其内容：</translation>
    </message>
    <message>
        <source>the temporary folder cannot hold its contents; set TMPDIR to another: </source>
        <translation>临时文件夹放不下其内容；请将 TMPDIR 设为其他位置：</translation>
    </message>
    <message>
        <source>&quot;{}&quot; could be a decimal or thousands; write it with digits only</source>
        <translation>“{}”既可能是小数，也可能带千位分隔符；请只用数字书写</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a whole number</source>
        <translation>“{}”不是整数</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is neither 1 nor 0</source>
        <translation>“{}”既不是 1 也不是 0</translation>
    </message>
    <message>
        <source>a line above the header was skipped</source>
        <translation>已跳过表头上方的行</translation>
    </message>
    <message>
        <source>a repeat of the header was skipped</source>
        <translation>已跳过重复的表头</translation>
    </message>
    <message>
        <source>the text is not valid {}; name its encoding (Chinese Excel writes GBK) with --encoding, or under File &gt; Text Encoding</source>
        <translation>文本不是有效的 {}；请用 --encoding 或在“文件 &gt; 文本编码”中指定其编码（中文版 Excel 使用 GBK）</translation>
    </message>
    <message>
        <source>one row is longer than the limit of {} MiB; a quote may never close</source>
        <translation>有一行超过了 {} MiB 的上限；可能有引号未闭合</translation>
    </message>
    <message>
        <source>a quote opens here and never closes</source>
        <translation>此处的引号未闭合</translation>
    </message>
    <message>
        <source>a quote opens here and never closes; the rest of the file was dropped</source>
        <translation>此处的引号未闭合；已丢弃文件的其余部分</translation>
    </message>
    <message>
        <source>no row near its top has the column names that this kind of table needs</source>
        <translation>文件开头附近没有哪一行包含此类表格所需的列名</translation>
    </message>
    <message>
        <source>there is no text encoding named &quot;{}&quot;</source>
        <translation>没有名为“{}”的文本编码</translation>
    </message>
    <message>
        <source>the compressed data ends early; what came before was read</source>
        <translation>压缩数据提前结束；此前的内容已读取</translation>
    </message>
    <message>
        <source>a packed database is limited to {} MiB; unpack it first</source>
        <translation>压缩的数据库不能超过 {} MiB；请先解压</translation>
    </message>
    <message>
        <source>the database cannot be opened: {}</source>
        <translation>无法打开数据库：{}</translation>
    </message>
    <message>
        <source>table {}: {}</source>
        <translation>表 {}：{}</translation>
    </message>
    <message>
        <source>the database is damaged or cut short ({})</source>
        <translation>数据库已损坏或被截断（{}）</translation>
    </message>
    <message>
        <source>the gzip data is damaged: its checksum is wrong</source>
        <translation>gzip 数据已损坏：校验和错误</translation>
    </message>
    <message>
        <source>the gzip data is damaged</source>
        <translation>gzip 数据已损坏</translation>
    </message>
    <message>
        <source>the compressed data ends early</source>
        <translation>压缩数据提前结束</translation>
    </message>
    <message>
        <source>it is larger than the limit of {} MiB for its kind</source>
        <translation>它超过了此类文件 {} MiB 的上限</translation>
    </message>
    <message>
        <source>{} ({})</source>
        <translation>{}（{}）</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a time; write it like 1.5ms, 250us or 300cycles</source>
        <translation>“{}”不是时间；应写成 1.5ms、250us 或 300cycles 的形式</translation>
    </message>
    <message>
        <source>{} tick</source>
        <translation>{} 个 tick</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a clock rate from 1 kHz to 1000 GHz; write it like 50MHz or 1.8GHz</source>
        <translation>“{}”不是 1 kHz 到 1000 GHz 之间的时钟频率；应写成 50MHz 或 1.8GHz 的形式</translation>
    </message>
    <message>
        <source>{} distinct string</source>
        <translation>{} 个不同的字符串</translation>
    </message>
    <message>
        <source> Double-click a CCU task to fold or unfold it.</source>
        <translation>双击 CCU 任务可折叠或展开。</translation>
    </message>
    <message>
        <source>{} fused</source>
        <translation>已融合 {}</translation>
    </message>
    <message>
        <source>{} input</source>
        <translation>{} 个输入</translation>
    </message>
    <message>
        <source>{} output</source>
        <translation>{} 个输出</translation>
    </message>
    <message>
        <source>control</source>
        <translation>控制边</translation>
    </message>
    <message>
        <source> Note: {}.</source>
        <translation>注意：{}。</translation>
    </message>
    <message>
        <source> The {} heaviest of {} are drawn.</source>
        <translation>只绘制了 {1}中权重最大的 {0} 个。</translation>
    </message>
    <message>
        <source>{} between lanes in view</source>
        <translation>视图内泳道之间有 {}</translation>
    </message>
    <message>
        <source>, grouped by {}; zoom the timeline in for single tasks</source>
        <translation>，按{}分组；放大时间线可看到单个任务</translation>
    </message>
    <message>
        <source> Launches are drawn for the selected task only.</source>
        <translation>只绘制所选任务的下发关系。</translation>
    </message>
    <message>
        <source> For launches, show the selection&apos;s neighbours.</source>
        <translation>要查看下发关系，请显示所选项的相邻项。</translation>
    </message>
    <message>
        <source>Select a task to see its neighbours.</source>
        <translation>选择一个任务，查看其相邻任务。</translation>
    </message>
    <message>
        <source>{}{} within {} of the selected task.</source>
        <translation>距所选任务 {2}以内：{0}{1}。</translation>
    </message>
    <message>
        <source>The nearest </source>
        <translation>最近的 </translation>
    </message>
    <message>
        <source>{} stream</source>
        <translation>{} 条流</translation>
    </message>
    <message>
        <source>other values</source>
        <translation>其他值</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source> Left out: {} with no arrow.</source>
        <translation>已略去没有箭头的 {}。</translation>
    </message>
    <message>
        <source>its input {} has moved or is gone; put it back, or beside the workspace</source>
        <translation>其输入 {} 已被移动或删除；请放回原处，或放到工作区文件旁</translation>
    </message>
    <message>
        <source>its input {} has moved; the one beside the workspace was opened</source>
        <translation>其输入 {} 已被移动；已打开工作区文件旁的那个</translation>
    </message>
    <message>
        <source>its input {} has moved or is gone</source>
        <translation>其输入 {} 已被移动或删除</translation>
    </message>
    <message>
        <source>its input {} has changed since the workspace was saved, so markers may be out of place</source>
        <translation>其输入 {} 在工作区保存后有改动，标记的位置可能不准</translation>
    </message>
    <message>
        <source>it needs an input, and a clock rate above zero</source>
        <translation>它需要一个输入，且时钟频率须大于零</translation>
    </message>
    <message>
        <source>Tasks that are ready and have not started:</source>
        <translation>已就绪但尚未开始的任务：</translation>
    </message>
    <message>
        <source>Factor</source>
        <translation>系数</translation>
    </message>
    <message>
        <source>Predicted saving at 0.9</source>
        <translation>系数为 0.9 时预计节省</translation>
    </message>
    <message>
        <source>Analysed by npuscope. Time: {}.</source>
        <translation>由 npuscope 分析。时间来源：{}。</translation>
    </message>
    <message>
        <source>Where the time went</source>
        <translation>时间花在了哪里</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>The timeline, with the critical path and idle causes</source>
        <translation>时间线，含关键路径和空闲原因</translation>
    </message>
    <message>
        <source>Ready tasks over time</source>
        <translation>就绪任务数随时间的变化</translation>
    </message>
    <message>
        <source>{} range</source>
        <translation>{} 个范围</translation>
    </message>
    <message>
        <source>not timed</source>
        <translation>未计时</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 项</translation>
    </message>
    <message>
        <source>%1 ops/cycle</source>
        <translation>%1 次运算/周期</translation>
    </message>
    <message>
        <source>%1 B/cycle</source>
        <translation>%1 字节/周期</translation>
    </message>
    <message>
        <source>No price</source>
        <translation>无法估算</translation>
    </message>
    <message>
        <source>Inside</source>
        <translation>所属任务</translation>
    </message>
    <message>
        <source>Start to start</source>
        <translation>起点间隔</translation>
    </message>
    <message>
        <source>Distance</source>
        <translation>间隔</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1，至 %2</translation>
    </message>
    <message>
        <source>Jump to what released this</source>
        <translation>跳转到释放它的任务</translation>
    </message>
    <message>
        <source>Ideal cost</source>
        <translation>理想开销</translation>
    </message>
    <message>
        <source>Attributes</source>
        <translation>属性</translation>
    </message>
    <message>
        <source>Waited for</source>
        <translation>前驱</translation>
    </message>
    <message>
        <source>Leads to</source>
        <translation>后继</translation>
    </message>
    <message>
        <source>Span</source>
        <translation>总时长</translation>
    </message>
    <message>
        <source>at least %1</source>
        <translation>至少 %1</translation>
    </message>
    <message>
        <source>Cores busy</source>
        <translation>核繁忙</translation>
    </message>
    <message>
        <source>%1% of the span, over those with a task</source>
        <translation>占总时长的 %1%，仅计有任务的核</translation>
    </message>
    <message>
        <source>Edges</source>
        <translation>边</translation>
    </message>
    <message>
        <source>Click a task to see its details.</source>
        <translation>单击任务可查看其详情。</translation>
    </message>
    <message>
        <source>This trace</source>
        <translation>当前 Trace</translation>
    </message>
    <message>
        <source>Read from</source>
        <translation>读取自</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>The selected task&apos;s times, attributes and neighbours appear here.</source>
        <translation>所选任务的时间、属性和相邻任务会显示在这里。</translation>
    </message>
    <message>
        <source>critical path</source>
        <translation>关键路径</translation>
    </message>
    <message>
        <source>static path</source>
        <translation>静态关键路径</translation>
    </message>
    <message>
        <source>waits for a predecessor</source>
        <translation>等待前驱</translation>
    </message>
    <message>
        <source>waits for the scheduler</source>
        <translation>等待调度</translation>
    </message>
    <message>
        <source>cause unknown</source>
        <translation>原因未知</translation>
    </message>
    <message>
        <source>none: it is critical</source>
        <translation>无：位于关键路径上</translation>
    </message>
    <message>
        <source>Cause</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>unknown: no edge leads to the next task</source>
        <translation>未知：没有边通向下一个任务</translation>
    </message>
    <message>
        <source>%1 from start to start</source>
        <translation>起点间隔 %1</translation>
    </message>
    <message>
        <source>%1 apart</source>
        <translation>相隔 %1</translation>
    </message>
    <message>
        <source>Arrows are thinned; zoom in for all</source>
        <translation>箭头已抽稀；放大可查看全部</translation>
    </message>
    <message>
        <source>Every lane is hidden or filtered out.</source>
        <translation>所有泳道都已被隐藏或筛除。</translation>
    </message>
    <message>
        <source>{:g} to {:g}</source>
        <translation>{:g} 至 {:g}</translation>
    </message>
    <message>
        <source>Zoom to Task</source>
        <translation>缩放到任务</translation>
    </message>
    <message>
        <source>Mark Task</source>
        <translation>标记任务</translation>
    </message>
    <message>
        <source>Measure from the Selected Task</source>
        <translation>从所选任务量到此处</translation>
    </message>
    <message>
        <source>Copy Name</source>
        <translation>复制名称</translation>
    </message>
    <message>
        <source>Unpin Lane</source>
        <translation>取消置顶泳道</translation>
    </message>
    <message>
        <source>Pin Lane</source>
        <translation>置顶泳道</translation>
    </message>
    <message>
        <source>Pin Group</source>
        <translation>置顶分组</translation>
    </message>
    <message>
        <source>Hide Lane</source>
        <translation>隐藏泳道</translation>
    </message>
    <message>
        <source>Hide Group</source>
        <translation>隐藏分组</translation>
    </message>
    <message>
        <source>Move Up</source>
        <translation>上移</translation>
    </message>
    <message>
        <source>Move Down</source>
        <translation>下移</translation>
    </message>
    <message>
        <source>Rename Marker…</source>
        <translation>重命名标记…</translation>
    </message>
    <message>
        <source>Delete Marker</source>
        <translation>删除标记</translation>
    </message>
    <message>
        <source>Add Marker Here</source>
        <translation>在此处添加标记</translation>
    </message>
    <message>
        <source>Show Hidden Lanes</source>
        <translation>显示隐藏的泳道</translation>
    </message>
    <message>
        <source>Collapse or Expand Group</source>
        <translation>折叠或展开分组</translation>
    </message>
    <message>
        <source>Change Colour…</source>
        <translation>更改颜色…</translation>
    </message>
    <message>
        <source>Rename Marker</source>
        <translation>重命名标记</translation>
    </message>
    <message>
        <source>Name:</source>
        <translation>名称：</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>采样数</translation>
    </message>
    <message>
        <source>%1, or %2% of the run&apos;s %3</source>
        <translation>%1，占本次运行 %3 的 %2%</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>At</source>
        <translation>时刻</translation>
    </message>
    <message>
        <source>Gap</source>
        <translation>空隙</translation>
    </message>
    <message>
        <source>Click to change its colour</source>
        <translation>单击可更改颜色</translation>
    </message>
    <message>
        <source>and more</source>
        <translation>等</translation>
    </message>
    <message>
        <source>%1 in view</source>
        <translation>视图宽 %1</translation>
    </message>
    <message>
        <source>%1, cycles at %2</source>
        <translation>%1，周期按 %2 换算</translation>
    </message>
    <message>
        <source>predicted</source>
        <translation>预测</translation>
    </message>
    <message>
        <source> The critical path is red.</source>
        <translation>红色为关键路径。</translation>
    </message>
    <message>
        <source>a picture&apos;s width and height must be from {} to {}</source>
        <translation>图片的宽和高须在 {} 到 {} 之间</translation>
    </message>
    <message>
        <source>a picture&apos;s scale must be from 0.25 to 16</source>
        <translation>图片的缩放倍数须在 0.25 到 16 之间</translation>
    </message>
    <message>
        <source>{} by {} pixels is past the limit of {} on a side and {:.0f} million in all; lower the size or scale, or use SVG</source>
        <translation>{} × {} 像素超过了上限（单边 {}，总计 {:.0f} 百万像素）；请减小尺寸或缩放倍数，或改用 SVG</translation>
    </message>
    <message>
        <source>there is not enough memory for a picture of that size</source>
        <translation>内存不足，无法生成该尺寸的图片</translation>
    </message>
    <message>
        <source>%1 more in Details</source>
        <translation>另有 %1 项，见详情</translation>
    </message>
    <message>
        <source>{} matching task</source>
        <translation>{} 个匹配的任务</translation>
    </message>
    <message>
        <source>%1 more rows; the CSV has them all</source>
        <translation>另有 %1 行；CSV 中有全部内容</translation>
    </message>
    <message>
        <source>The run is still being analysed.</source>
        <translation>本次运行仍在分析中。</translation>
    </message>
    <message>
        <source>There are no timed kernels here to replay.</source>
        <translation>这里没有可供重放的已计时算子。</translation>
    </message>
    <message>
        <source>Compare with &amp;Files…</source>
        <translation>与文件对比(&amp;F)…</translation>
    </message>
    <message>
        <source>Compare with the Run After</source>
        <translation>与修改后的运行对比</translation>
    </message>
    <message>
        <source>Compare with a Fol&amp;der…</source>
        <translation>与文件夹对比(&amp;D)…</translation>
    </message>
    <message>
        <source>Shade Idle Time by Cause</source>
        <translation>按原因为空闲时间着色</translation>
    </message>
    <message>
        <source>Show the Observed Path</source>
        <translation>显示实际关键路径</translation>
    </message>
    <message>
        <source>Show the Static Path</source>
        <translation>显示静态关键路径</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>概要</translation>
    </message>
    <message>
        <source>Analysis</source>
        <translation>分析</translation>
    </message>
    <message>
        <source>&amp;Analyze</source>
        <translation>分析(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Summary</source>
        <translation>概要(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Replay with Changes…</source>
        <translation>修改后重放(&amp;R)…</translation>
    </message>
    <message>
        <source>Export %1</source>
        <translation>导出：%1</translation>
    </message>
    <message>
        <source>Exporting %1</source>
        <translation>正在导出：%1</translation>
    </message>
    <message>
        <source>Picture Size</source>
        <translation>图片尺寸</translation>
    </message>
    <message>
        <source> px</source>
        <translation> 像素</translation>
    </message>
    <message>
        <source>&amp;Width:</source>
        <translation>宽度(&amp;W)：</translation>
    </message>
    <message>
        <source>&amp;Height:</source>
        <translation>高度(&amp;H)：</translation>
    </message>
    <message>
        <source>&amp;Scale of a PNG:</source>
        <translation>PNG 缩放倍数(&amp;S)：</translation>
    </message>
    <message>
        <source>PNG (*.png);;SVG (*.svg);;PDF (*.pdf)</source>
        <translation>PNG (*.png);;SVG (*.svg);;PDF (*.pdf)</translation>
    </message>
    <message>
        <source>a picture&apos;s name must end in .png, .svg or .pdf</source>
        <translation>图片的文件名须以 .png、.svg 或 .pdf 结尾</translation>
    </message>
    <message>
        <source>Copying</source>
        <translation>正在复制</translation>
    </message>
    <message>
        <source>Copied a picture of %1</source>
        <translation>已复制“%1”的图片</translation>
    </message>
    <message>
        <source>All Tasks</source>
        <translation>全部任务</translation>
    </message>
    <message>
        <source>All Tasks with Attributes</source>
        <translation>全部任务及属性</translation>
    </message>
    <message>
        <source>Lanes</source>
        <translation>泳道</translation>
    </message>
    <message>
        <source>Cut-out</source>
        <translation>片段</translation>
    </message>
    <message>
        <source>Chrome trace (*.json)</source>
        <translation>Chrome Trace (*.json)</translation>
    </message>
    <message>
        <source>Graphviz (*.dot)</source>
        <translation>Graphviz (*.dot)</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>HTML (*.html)</source>
        <translation>HTML (*.html)</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
    <message>
        <source>CSV (*.csv);;JSON (*.json)</source>
        <translation>CSV (*.csv);;JSON (*.json)</translation>
    </message>
    <message>
        <source>E&amp;xport</source>
        <translation>导出(&amp;X)</translation>
    </message>
    <message>
        <source>&amp;Picture of</source>
        <translation>图片(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;CSV of</source>
        <translation>CSV 表格(&amp;C)</translation>
    </message>
    <message>
        <source>CSV (*.csv)</source>
        <translation>CSV (*.csv)</translation>
    </message>
    <message>
        <source>&amp;JSON of</source>
        <translation>JSON 表格(&amp;J)</translation>
    </message>
    <message>
        <source>JSON (*.json)</source>
        <translation>JSON (*.json)</translation>
    </message>
    <message>
        <source>&amp;Graph as DOT…</source>
        <translation>DOT 格式的图(&amp;G)…</translation>
    </message>
    <message>
        <source>&amp;Report…</source>
        <translation>报告(&amp;R)…</translation>
    </message>
    <message>
        <source>Cut-out of the &amp;Selection or View</source>
        <translation>选区或视图的片段(&amp;S)</translation>
    </message>
    <message>
        <source>Without Call Stacks…</source>
        <translation>不含调用栈…</translation>
    </message>
    <message>
        <source>With Call Stacks…</source>
        <translation>含调用栈…</translation>
    </message>
    <message>
        <source>Cop&amp;y as Picture</source>
        <translation>复制为图片(&amp;Y)</translation>
    </message>
    <message>
        <source>Ranks and So&amp;urces…</source>
        <translation>Rank 与数据来源(&amp;U)…</translation>
    </message>
    <message>
        <source>Read All Database Metrics</source>
        <translation>读取数据库中的全部指标</translation>
    </message>
    <message>
        <source>Text &amp;Encoding</source>
        <translation>文本编码(&amp;E)</translation>
    </message>
    <message>
        <source>UTF-8</source>
        <translation>UTF-8</translation>
    </message>
    <message>
        <source>GBK (Simplified Chinese)</source>
        <translation>GBK（简体中文）</translation>
    </message>
    <message>
        <source>Big5 (Traditional Chinese)</source>
        <translation>Big5（繁体中文）</translation>
    </message>
    <message>
        <source>Windows-1252 (Western)</source>
        <translation>Windows-1252（西欧）</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>打开(&amp;O)…</translation>
    </message>
    <message>
        <source>Open &amp;Folder…</source>
        <translation>打开文件夹(&amp;F)…</translation>
    </message>
    <message>
        <source>Open a Capture Folder</source>
        <translation>打开采集数据文件夹</translation>
    </message>
    <message>
        <source>Open Re&amp;cent</source>
        <translation>最近打开(&amp;C)</translation>
    </message>
    <message>
        <source>Clear This List</source>
        <translation>清空此列表</translation>
    </message>
    <message>
        <source>Open Sam&amp;ple</source>
        <translation>打开示例(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Add to This Trace…</source>
        <translation>添加到当前 Trace(&amp;A)…</translation>
    </message>
    <message>
        <source>Add to This Trace</source>
        <translation>添加到当前 Trace</translation>
    </message>
    <message>
        <source>&amp;Reload</source>
        <translation>重新加载(&amp;R)</translation>
    </message>
    <message>
        <source>Save &amp;Kernel</source>
        <translation>保存 Kernel(&amp;K)</translation>
    </message>
    <message>
        <source>Save Kerne&amp;l As…</source>
        <translation>Kernel 另存为(&amp;L)…</translation>
    </message>
    <message>
        <source>&amp;Save Workspace</source>
        <translation>保存工作区(&amp;S)</translation>
    </message>
    <message>
        <source>Save &amp;Workspace As…</source>
        <translation>工作区另存为(&amp;W)…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Save Workspace</source>
        <translation>保存工作区</translation>
    </message>
    <message>
        <source>npuscope workspace (*%1)</source>
        <translation>npuscope 工作区 (*%1)</translation>
    </message>
    <message>
        <source>Save Fusion Switches</source>
        <translation>保存融合开关</translation>
    </message>
    <message>
        <source>Fusion switch file (*.cfg)</source>
        <translation>融合开关文件 (*.cfg)</translation>
    </message>
    <message>
        <source>Fusion</source>
        <translation>融合</translation>
    </message>
    <message>
        <source>Unsaved Switches</source>
        <translation>开关未保存</translation>
    </message>
    <message>
        <source>Fusion switches have been changed. Save them in a new file?</source>
        <translation>融合开关已修改。是否保存为新文件？</translation>
    </message>
    <message>
        <source> or </source>
        <translation> 或 </translation>
    </message>
    <message>
        <source>Export a picture of the timeline</source>
        <translation>导出时间线的图片</translation>
    </message>
    <message>
        <source>Wheel, Ctrl+wheel, pinch</source>
        <translation>滚轮、Ctrl+滚轮、双指捏合</translation>
    </message>
    <message>
        <source>Zoom at the pointer</source>
        <translation>以指针为中心缩放</translation>
    </message>
    <message>
        <source>Shift+wheel, or wheel over the lane names</source>
        <translation>Shift+滚轮，或在泳道名称上滚动</translation>
    </message>
    <message>
        <source>Scroll the lanes</source>
        <translation>滚动泳道</translation>
    </message>
    <message>
        <source>Drag, two-finger scroll</source>
        <translation>拖动、双指滑动</translation>
    </message>
    <message>
        <source>Pan and scroll</source>
        <translation>平移和滚动</translation>
    </message>
    <message>
        <source>Left, Right, Up, Down, PgUp, PgDown</source>
        <translation>方向键、PgUp、PgDown</translation>
    </message>
    <message>
        <source>Ctrl+drag</source>
        <translation>Ctrl+拖动</translation>
    </message>
    <message>
        <source>Zoom to a range</source>
        <translation>缩放到区间</translation>
    </message>
    <message>
        <source>Drag along the ruler</source>
        <translation>沿标尺拖动</translation>
    </message>
    <message>
        <source>Select a range</source>
        <translation>选择区间</translation>
    </message>
    <message>
        <source>Shift+drag</source>
        <translation>Shift+拖动</translation>
    </message>
    <message>
        <source>Select a box</source>
        <translation>框选</translation>
    </message>
    <message>
        <source>Click, double-click</source>
        <translation>单击；双击</translation>
    </message>
    <message>
        <source>Select a task; zoom to it</source>
        <translation>选择任务；缩放到该任务</translation>
    </message>
    <message>
        <source>Shift+click, Alt+click</source>
        <translation>Shift+单击、Alt+单击</translation>
    </message>
    <message>
        <source>Measure from the selected task</source>
        <translation>测量与所选任务的间隔</translation>
    </message>
    <message>
        <source>Double-click the ruler, or a marker</source>
        <translation>双击标尺；双击标记</translation>
    </message>
    <message>
        <source>Add a marker; rename it</source>
        <translation>添加标记；重命名标记</translation>
    </message>
    <message>
        <source>Click a group</source>
        <translation>单击分组</translation>
    </message>
    <message>
        <source>Collapse or expand it</source>
        <translation>折叠或展开</translation>
    </message>
    <message>
        <source>Drag a lane&apos;s name</source>
        <translation>拖动泳道名称</translation>
    </message>
    <message>
        <source>Reorder</source>
        <translation>调整顺序</translation>
    </message>
    <message>
        <source>Right-click a lane</source>
        <translation>右键单击泳道</translation>
    </message>
    <message>
        <source>Pin, hide or move it</source>
        <translation>置顶、隐藏或移动</translation>
    </message>
    <message>
        <source>Click a legend entry</source>
        <translation>单击图例项</translation>
    </message>
    <message>
        <source>Change its colour</source>
        <translation>更改其颜色</translation>
    </message>
    <message>
        <source>Enter, Shift+Enter, Esc in the search box</source>
        <translation>在搜索框中按 Enter、Shift+Enter、Esc</translation>
    </message>
    <message>
        <source>Next match; previous; clear</source>
        <translation>下一个匹配项；上一个；清空</translation>
    </message>
    <message>
        <source>Ctrl+click a compiled graph&apos;s node</source>
        <translation>Ctrl+单击编译图的节点</translation>
    </message>
    <message>
        <source>Add it to a trial fusion</source>
        <translation>将其加入尝试的融合</translation>
    </message>
    <message>
        <source>Delete in the Markers pane</source>
        <translation>在标记面板中按 Delete</translation>
    </message>
    <message>
        <source>Delete the marker</source>
        <translation>删除标记</translation>
    </message>
    <message>
        <source>Ctrl+C in a table</source>
        <translation>在表格中按 Ctrl+C</translation>
    </message>
    <message>
        <source>Copy the row</source>
        <translation>复制该行</translation>
    </message>
    <message>
        <source>Shift+drop</source>
        <translation>Shift+拖放</translation>
    </message>
    <message>
        <source>Add files to the open trace</source>
        <translation>将文件添加到当前 Trace</translation>
    </message>
    <message>
        <source>Mouse, touchpad and panes</source>
        <translation>鼠标、触控板和面板</translation>
    </message>
    <message>
        <source>Shortcuts</source>
        <translation>快捷键</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Commands…</source>
        <translation>命令面板(&amp;C)…</translation>
    </message>
    <message>
        <source>&amp;Shortcuts</source>
        <translation>快捷键(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;About npuscope</source>
        <translation>关于 npuscope(&amp;A)</translation>
    </message>
    <message>
        <source>About npuscope</source>
        <translation>关于 npuscope</translation>
    </message>
    <message>
        <source>&lt;p&gt;&lt;b&gt;npuscope %1&lt;/b&gt; is a profiling workbench for Huawei Ascend NPUs, under the GNU GPL, version 3 or later.&lt;/p&gt;&lt;p&gt;The 910B1 model: %2&lt;/p&gt;</source>
        <translation>&lt;p&gt;&lt;b&gt;npuscope %1&lt;/b&gt; 是面向华为昇腾 NPU 的性能分析工作台，按 GNU GPL 第 3 版或更高版本授权。&lt;/p&gt;&lt;p&gt;910B1 模型：%2&lt;/p&gt;</translation>
    </message>
    <message>
        <source>The Chinese translation was written by a language model.</source>
        <translation>中文界面由语言模型翻译。</translation>
    </message>
    <message>
        <source>Kernel description (*.csv)</source>
        <translation>Kernel 描述 (*.csv)</translation>
    </message>
    <message>
        <source>New Kernel</source>
        <translation>新建 Kernel</translation>
    </message>
    <message>
        <source>Save the Task&apos;s Kernel</source>
        <translation>保存任务的 Kernel</translation>
    </message>
    <message>
        <source>Saved %1.</source>
        <translation>已保存 %1。</translation>
    </message>
    <message>
        <source>Open and Edit</source>
        <translation>打开并编辑</translation>
    </message>
    <message>
        <source>Folder for msKPP&apos;s Statistics</source>
        <translation>存放 msKPP 统计的文件夹</translation>
    </message>
    <message>
        <source>Replace Statistics</source>
        <translation>替换统计</translation>
    </message>
    <message>
        <source>The folder has statistics already. Replace them?</source>
        <translation>该文件夹中已有统计文件。是否替换？</translation>
    </message>
    <message>
        <source>Exporting statistics</source>
        <translation>正在导出统计</translation>
    </message>
    <message>
        <source>Folder of Measurements</source>
        <translation>测量数据所在的文件夹</translation>
    </message>
    <message>
        <source>Save the Chip Model</source>
        <translation>保存芯片模型</translation>
    </message>
    <message>
        <source>Chip model (*.json)</source>
        <translation>芯片模型 (*.json)</translation>
    </message>
    <message>
        <source>Fitting a model</source>
        <translation>正在拟合模型</translation>
    </message>
    <message>
        <source>%1, with its own curves where it has them</source>
        <translation>%1（优先使用其自身的曲线）</translation>
    </message>
    <message>
        <source>%1, its clock only</source>
        <translation>%1（仅时钟频率）</translation>
    </message>
    <message>
        <source>Save Kernel</source>
        <translation>保存 Kernel</translation>
    </message>
    <message>
        <source>Changed on Disk</source>
        <translation>文件已在磁盘上被修改</translation>
    </message>
    <message>
        <source>%1 has changed since it was read. Replace it?</source>
        <translation>%1 在读取后已被修改。是否替换？</translation>
    </message>
    <message>
        <source>Chip &amp;Model</source>
        <translation>芯片模型(&amp;M)</translation>
    </message>
    <message>
        <source>Built-in 910B1</source>
        <translation>内置的 910B1</translation>
    </message>
    <message>
        <source>From a File…</source>
        <translation>从文件加载…</translation>
    </message>
    <message>
        <source>Open a Chip Model</source>
        <translation>打开芯片模型</translation>
    </message>
    <message>
        <source>Fit to Measurements…</source>
        <translation>用测量数据拟合…</translation>
    </message>
    <message>
        <source>Unsaved Kernel</source>
        <translation>Kernel 未保存</translation>
    </message>
    <message>
        <source>The kernel has been edited. Save it?</source>
        <translation>Kernel 已被编辑。是否保存？</translation>
    </message>
    <message>
        <source>&amp;Kernel</source>
        <translation>Kernel(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;New…</source>
        <translation>新建(&amp;N)…</translation>
    </message>
    <message>
        <source>Export msKPP &amp;Statistics…</source>
        <translation>导出 msKPP 统计(&amp;S)…</translation>
    </message>
    <message>
        <source>Price for &amp;Chip</source>
        <translation>估算所用芯片(&amp;C)</translation>
    </message>
    <message>
        <source>No font here has Chinese. Install one, such as fonts-wqy-microhei, and start npuscope again.</source>
        <translation>没有包含中文的字体。请安装一种（例如 fonts-wqy-microhei），然后重新启动 npuscope。</translation>
    </message>
    <message>
        <source>The language changes at the next start. Restarting now opens the same files and view again, and asks about unsaved work.</source>
        <translation>语言将在下次启动时更改。立即重启会重新打开相同的文件和视图，并先询问是否保存未保存的内容。</translation>
    </message>
    <message>
        <source>Restart Now</source>
        <translation>立即重启</translation>
    </message>
    <message>
        <source>L&amp;anguage</source>
        <translation>语言(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;System</source>
        <translation>跟随系统(&amp;S)</translation>
    </message>
    <message>
        <source>Go to Time</source>
        <translation>转到时刻</translation>
    </message>
    <message>
        <source>Time from the start of the run, such as 1.5 ms or 300 cycles:</source>
        <translation>距运行开始的时间，例如 1.5 ms 或 300 cycles：</translation>
    </message>
    <message>
        <source>&amp;Navigate</source>
        <translation>导航(&amp;N)</translation>
    </message>
    <message>
        <source>Zoom &amp;In</source>
        <translation>放大(&amp;I)</translation>
    </message>
    <message>
        <source>Zoom &amp;Out</source>
        <translation>缩小(&amp;O)</translation>
    </message>
    <message>
        <source>Pan &amp;Left</source>
        <translation>向左平移(&amp;L)</translation>
    </message>
    <message>
        <source>Pan &amp;Right</source>
        <translation>向右平移(&amp;R)</translation>
    </message>
    <message>
        <source>Fit &amp;Selection</source>
        <translation>缩放到所选内容(&amp;S)</translation>
    </message>
    <message>
        <source>Fit &amp;All</source>
        <translation>缩放到全部(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Back</source>
        <translation>后退(&amp;B)</translation>
    </message>
    <message>
        <source>For&amp;ward</source>
        <translation>前进(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;Go to Time…</source>
        <translation>转到时刻(&amp;G)…</translation>
    </message>
    <message>
        <source>&amp;Previous Task in Lane</source>
        <translation>泳道中的上一个任务(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Next Task in Lane</source>
        <translation>泳道中的下一个任务(&amp;N)</translation>
    </message>
    <message>
        <source>Follow Edge Back</source>
        <translation>沿边转到前驱</translation>
    </message>
    <message>
        <source>Follow Edge Forward</source>
        <translation>沿边转到后继</translation>
    </message>
    <message>
        <source>&amp;Jump to What Released This</source>
        <translation>跳转到释放它的任务(&amp;J)</translation>
    </message>
    <message>
        <source>S&amp;earch</source>
        <translation>搜索(&amp;E)</translation>
    </message>
    <message>
        <source>Next Match</source>
        <translation>下一个匹配项</translation>
    </message>
    <message>
        <source>Previous Match</source>
        <translation>上一个匹配项</translation>
    </message>
    <message>
        <source>&amp;Filter Lanes</source>
        <translation>筛选泳道(&amp;F)</translation>
    </message>
    <message>
        <source>Select the &amp;Visible Range</source>
        <translation>选择可见范围(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Clear Selection</source>
        <translation>清除选择(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Mark Selection</source>
        <translation>标记所选内容(&amp;M)</translation>
    </message>
    <message>
        <source>Selected &amp;Task</source>
        <translation>所选任务(&amp;T)</translation>
    </message>
    <message>
        <source>Ranks and Sources</source>
        <translation>Rank 与数据来源</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>部分</translation>
    </message>
    <message>
        <source>Why this file</source>
        <translation>选用原因</translation>
    </message>
    <message>
        <source>Clock offset</source>
        <translation>时钟偏移</translation>
    </message>
    <message>
        <source>How it was found</source>
        <translation>偏移的由来</translation>
    </message>
    <message>
        <source>Type an offset such as -78 us, or empty the cell for the automatic one.</source>
        <translation>输入偏移，例如 -78 us；清空单元格则使用自动值。</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 及另外 %2 项</translation>
    </message>
    <message>
        <source>72-core run (synthetic)</source>
        <translation>72 核运行（合成）</translation>
    </message>
    <message>
        <source>A PyPTO core list with its dependencies</source>
        <translation>PyPTO 核列表及其依赖</translation>
    </message>
    <message>
        <source>Multi-stream capture (synthetic)</source>
        <translation>多流采集（合成）</translation>
    </message>
    <message>
        <source>Three streams joined by events</source>
        <translation>由事件相连的三条流</translation>
    </message>
    <message>
        <source>Two-rank training (synthetic)</source>
        <translation>双 Rank 训练（合成）</translation>
    </message>
    <message>
        <source>A late rank, slow operators, and a tuned run to compare</source>
        <translation>迟到的 Rank、慢算子，以及可供对比的调优后运行</translation>
    </message>
    <message>
        <source>Double-buffered matmul (synthetic)</source>
        <translation>双缓冲矩阵乘（合成）</translation>
    </message>
    <message>
        <source>A kernel, priced on the 910B1 model</source>
        <translation>按 910B1 模型估算开销的 Kernel</translation>
    </message>
    <message>
        <source>Vector add (synthetic)</source>
        <translation>向量加法（合成）</translation>
    </message>
    <message>
        <source>A kernel with a tile size and a buffer count to tune</source>
        <translation>可调整分块大小和缓冲数量的 Kernel</translation>
    </message>
    <message>
        <source>Compiled graph (synthetic)</source>
        <translation>编译图（合成）</translation>
    </message>
    <message>
        <source>Two stages of a dump, with streams, events and fusion results</source>
        <translation>dump 的两个阶段，含流、事件和融合结果</translation>
    </message>
    <message>
        <source>Ring AllReduce (synthetic)</source>
        <translation>环形 AllReduce（合成）</translation>
    </message>
    <message>
        <source>An HCCL checker log: a sound case, a race and a deadlock</source>
        <translation>HCCL 校验器日志：正确、竞争和死锁各一个用例</translation>
    </message>
    <message>
        <source>{} match</source>
        <translation>{} 个匹配项</translation>
    </message>
    <message>
        <source>{} dependency</source>
        <translation>{} 个依赖</translation>
    </message>
    <message>
        <source>&amp;Sort by Utilisation</source>
        <translation>按利用率排序(&amp;S)</translation>
    </message>
    <message>
        <source>Hide &amp;Empty Lanes</source>
        <translation>隐藏空泳道(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Pin or Unpin the Selected Task&apos;s Lane</source>
        <translation>置顶或取消置顶所选任务的泳道(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Collapse All</source>
        <translation>全部折叠(&amp;C)</translation>
    </message>
    <message>
        <source>E&amp;xpand All</source>
        <translation>全部展开(&amp;X)</translation>
    </message>
    <message>
        <source>Show &amp;Hidden Lanes</source>
        <translation>显示隐藏的泳道(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Reset Lanes</source>
        <translation>重置泳道(&amp;R)</translation>
    </message>
    <message>
        <source>Arrows around the &amp;Selection</source>
        <translation>所选项周围的箭头(&amp;S)</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>All the Way</source>
        <translation>不限步数</translation>
    </message>
    <message>
        <source>&amp;All Arrows of a Kind</source>
        <translation>某一类的全部箭头(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Light</source>
        <translation>浅色(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Dark</source>
        <translation>深色(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Lanes</source>
        <translation>泳道(&amp;L)</translation>
    </message>
    <message>
        <source>Show &amp;Gaps</source>
        <translation>显示空隙(&amp;G)</translation>
    </message>
    <message>
        <source>Show L&amp;egend</source>
        <translation>显示图例(&amp;E)</translation>
    </message>
    <message>
        <source>Reset &amp;Colours</source>
        <translation>重置颜色(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>主题(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Panes</source>
        <translation>面板(&amp;P)</translation>
    </message>
    <message>
        <source>Enlarge or Restore This Pa&amp;ne</source>
        <translation>放大或还原当前面板(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Reset Layout</source>
        <translation>重置布局(&amp;R)</translation>
    </message>
    <message>
        <source>No signal is known to have released the selected task.</source>
        <translation>没有已知的信号释放过所选任务。</translation>
    </message>
    <message>
        <source>Select a wait first.</source>
        <translation>请先选择一个等待任务。</translation>
    </message>
    <message>
        <source>{} size</source>
        <translation>{} 种大小</translation>
    </message>
    <message>
        <source>{} switch</source>
        <translation>{} 个开关</translation>
    </message>
    <message>
        <source>{} column</source>
        <translation>{} 列</translation>
    </message>
    <message>
        <source>{} key</source>
        <translation>{} 个键</translation>
    </message>
    <message>
        <source>{} value</source>
        <translation>{} 个值</translation>
    </message>
    <message>
        <source>the sizes of the curve {} must be from 0 to 10^15</source>
        <translation>曲线 {} 的大小须在 0 到 10^15 之间</translation>
    </message>
    <message>
        <source>a size must be from 1 to 10^15, and a rate from 0.01 to 10^9</source>
        <translation>大小须在 1 到 10^15 之间，速率须在 0.01 到 10^9 之间</translation>
    </message>
    <message>
        <source>one curve has more than the limit of {}</source>
        <translation>有一条曲线超过了 {}的上限</translation>
    </message>
    <message>
        <source>its listings together have more than the limit of {}</source>
        <translation>其全部任务清单合计超过了 {}的上限</translation>
    </message>
    <message>
        <source>an entry whose path is over {} bytes long or {} folders deep was skipped</source>
        <translation>已跳过路径超过 {} 字节或 {} 层文件夹的条目</translation>
    </message>
    <message>
        <source>the file was moved or deleted while it was being read</source>
        <translation>文件在读取期间被移动或删除</translation>
    </message>
    <message>
        <source>an object has more than the limit of {}</source>
        <translation>有对象超过了 {}的上限</translation>
    </message>
    <message>
        <source>it nests deeper than the limit of {} levels</source>
        <translation>其嵌套超过了 {} 层的上限</translation>
    </message>
    <message>
        <source>its clock rate must be at most 1000 GHz, and its L2 hit ratio from 0 to 1</source>
        <translation>其时钟频率不能超过 1000 GHz，L2 命中率须在 0 到 1 之间</translation>
    </message>
    <message>
        <source>the dependencies form a cycle, so these tasks can never start: {}{}{}{}</source>
        <translation>依赖构成了环，以下任务永远无法开始：{}{}{}{}</translation>
    </message>
    <message>
        <source> in batch {}</source>
        <translation>（批次 {}）</translation>
    </message>
    <message>
        <source>an entry that is not a kernel id and a name was skipped</source>
        <translation>已跳过不是 Kernel ID 和名称的条目</translation>
    </message>
    <message>
        <source>a stray comma was skipped</source>
        <translation>已跳过多余的逗号</translation>
    </message>
    <message>
        <source>a missing comma between records was supplied</source>
        <translation>已补上记录之间缺少的逗号</translation>
    </message>
    <message>
        <source>text that is not valid JSON was skipped, up to the next record</source>
        <translation>已跳过不是有效 JSON 的文本，直到下一条记录</translation>
    </message>
    <message>
        <source>text that is not valid JSON was skipped, up to the end of the file</source>
        <translation>已跳过不是有效 JSON 的文本，直到文件末尾</translation>
    </message>
    <message>
        <source>a value that is no finite number, such as NaN or inf, is kept as text</source>
        <translation>不是有限数的值（如 NaN 或 inf）已按文本保留</translation>
    </message>
    <message>
        <source>not used: {}</source>
        <translation>未使用：{}</translation>
    </message>
    <message>
        <source>a core of missing or unknown type is drawn, but not counted as a cube or vector core</source>
        <translation>类型缺失或未知的核会绘制，但不计为 Cube 核或 Vector 核</translation>
    </message>
    <message>
        <source>a core with no &quot;blockIdx&quot; is numbered by its place in the file</source>
        <translation>没有“blockIdx”的核按其在文件中的位置编号</translation>
    </message>
    <message>
        <source>the counter&apos;s rate was taken from this file</source>
        <translation>计数器的频率取自此文件</translation>
    </message>
    <message>
        <source>A core list has no dependencies. Put the run&apos;s dyn_topo.txt or topo.json beside it, or drop the files together.</source>
        <translation>核列表没有依赖信息。请把该次运行的 dyn_topo.txt 或 topo.json 放在同一目录，或将这些文件一起拖入。</translation>
    </message>
    <message>
        <source>A core list has no instructions. The run&apos;s program.json, beside it, would price each task.</source>
        <translation>核列表没有指令。把该次运行的 program.json 放在同一目录，即可估算各任务的开销。</translation>
    </message>
    <message>
        <source>no core in it has a task with a start time</source>
        <translation>其中没有哪个核含有带开始时间的任务</translation>
    </message>
    <message>
        <source>its times have fractions, so they are read as microseconds</source>
        <translation>其时间带有小数，因此按微秒读取</translation>
    </message>
    <message>
        <source>PyPTO core lists (tilefwk_*prof_data.json, *swim.json)</source>
        <translation>PyPTO 核列表（tilefwk_*prof_data.json、*swim.json）</translation>
    </message>
    <message>
        <source>an entry that is not a core was skipped</source>
        <translation>已跳过不是核的条目</translation>
    </message>
    <message>
        <source>a task with no usable &quot;execStart&quot; was skipped</source>
        <translation>已跳过没有可用“execStart”的任务</translation>
    </message>
    <message>
        <source>a task whose &quot;execEnd&quot; is missing or before its start was kept with length 0</source>
        <translation>“execEnd”缺失或早于开始时间的任务已按时长 0 保留</translation>
    </message>
    <message>
        <source>&quot;successors&quot; must be the last column, since its list runs to the end of the row</source>
        <translation>“successors”必须是最后一列，因为其列表一直延续到行尾</translation>
    </message>
    <message>
        <source>a row with no usable &quot;seqNo&quot; and &quot;taskId&quot; was skipped</source>
        <translation>已跳过没有可用“seqNo”和“taskId”的行</translation>
    </message>
    <message>
        <source>a row ends before its successors, which may be lost</source>
        <translation>有的行在后继列表之前就结束了，其后继可能丢失</translation>
    </message>
    <message>
        <source>a successor that is no task id was skipped</source>
        <translation>已跳过不是任务 ID 的后继</translation>
    </message>
    <message>
        <source>its dyn_topo.txt</source>
        <translation>其 dyn_topo.txt</translation>
    </message>
    <message>
        <source>it states no dependencies, so those within each root function are inferred from their tensors</source>
        <translation>其中未给出依赖，因此各根函数内部的依赖是根据张量推断的</translation>
    </message>
    <message>
        <source>not used: only the run&apos;s dyn_topo.txt or topo.json says which of its calls each task is</source>
        <translation>未使用：只有该次运行的 dyn_topo.txt 或 topo.json 才能说明各任务对应其中哪个调用</translation>
    </message>
    <message>
        <source>it only names kernels; open it together with the runtime records or their deps.json</source>
        <translation>其中只有 Kernel 的名称；请与运行时记录或其 deps.json 一起打开</translation>
    </message>
    <message>
        <source>a node with no timing record is kept in the graph only</source>
        <translation>没有计时记录的节点只保留在图中</translation>
    </message>
    <message>
        <source>a task started before one that it depends on, so this file may be of another run</source>
        <translation>有任务早于它所依赖的任务开始，因此此文件可能属于另一次运行</translation>
    </message>
    <message>
        <source>it knows only {} of the timeline&apos;s {}, so it belongs to another run</source>
        <translation>时间线的 {1}中它只包含 {0} 个，因此它属于另一次运行</translation>
    </message>
    <message>
        <source>repeated for each batch, it passes the limit of {}</source>
        <translation>按每个批次重复后，它超过了 {}的上限</translation>
    </message>
    <message>
        <source>a timed task has no node here, and so no dependencies</source>
        <translation>有已计时的任务在这里没有对应节点，因此没有依赖</translation>
    </message>
    <message>
        <source>it lists no task</source>
        <translation>其中没有列出任务</translation>
    </message>
    <message>
        <source>it has no times, so each task is drawn one step long, after those that it depends on</source>
        <translation>其中没有时间，因此每个任务画成一步长，排在它所依赖的任务之后</translation>
    </message>
    <message>
        <source>an operation with no usable &quot;execStart&quot; was skipped</source>
        <translation>已跳过没有可用“execStart”的操作</translation>
    </message>
    <message>
        <source>an operation whose &quot;execEnd&quot; is missing or before its start was kept with length 0</source>
        <translation>“execEnd”缺失或早于开始时间的操作已按时长 0 保留</translation>
    </message>
    <message>
        <source>no pipe in it has an operation with a start time</source>
        <translation>其中没有哪条流水线含有带开始时间的操作</translation>
    </message>
    <message>
        <source>A pipe log has no dependencies. Open the simulator&apos;s swim.json with its topo.json for those between tasks.</source>
        <translation>流水线日志没有依赖信息。要查看任务之间的依赖，请打开仿真器的 swim.json 及其 topo.json。</translation>
    </message>
    <message>
        <source>A pipe log has no operand sizes. Open a kernel&apos;s instructions.csv to price it.</source>
        <translation>流水线日志没有操作数大小。打开 Kernel 的 instructions.csv 即可估算开销。</translation>
    </message>
    <message>
        <source>PyPTO simulator pipe logs (*pipe.swim.json)</source>
        <translation>PyPTO 仿真器的流水线日志（*pipe.swim.json）</translation>
    </message>
    <message>
        <source>a function with no &quot;hash&quot; was skipped</source>
        <translation>已跳过没有“hash”的函数</translation>
    </message>
    <message>
        <source>its program.json</source>
        <translation>其 program.json</translation>
    </message>
    <message>
        <source>a node&apos;s kernel is not in the program, which may be of another run</source>
        <translation>有节点的 Kernel 不在该程序中，程序可能属于另一次运行</translation>
    </message>
    <message>
        <source>This file lists no dependencies.</source>
        <translation>此文件没有列出依赖。</translation>
    </message>
    <message>
        <source>A dependency file has no prices. Open a kernel&apos;s instructions.csv to price it.</source>
        <translation>依赖文件没有开销信息。打开 Kernel 的 instructions.csv 即可估算开销。</translation>
    </message>
    <message>
        <source>an edge with no usable &quot;pred&quot; and &quot;succ&quot; was skipped</source>
        <translation>已跳过没有可用“pred”和“succ”的边</translation>
    </message>
    <message>
        <source>a task with no usable &quot;task_id&quot; was skipped</source>
        <translation>已跳过没有可用“task_id”的任务</translation>
    </message>
    <message>
        <source>its name_map*.json</source>
        <translation>其 name_map*.json</translation>
    </message>
    <message>
        <source>its deps.json</source>
        <translation>其 deps.json</translation>
    </message>
    <message>
        <source>Runtime records have no dependencies. Put the graph&apos;s deps.json beside them, or drop the files together.</source>
        <translation>运行时记录没有依赖信息。请把图的 deps.json 放在同一目录，或将这些文件一起拖入。</translation>
    </message>
    <message>
        <source>Runtime records have no instructions. Open a kernel&apos;s instructions.csv to price it.</source>
        <translation>运行时记录没有指令。打开 Kernel 的 instructions.csv 即可估算开销。</translation>
    </message>
    <message>
        <source>it has tasks both in ticks and in microseconds</source>
        <translation>其中的任务有的以 tick 计，有的以微秒计</translation>
    </message>
    <message>
        <source>an entry that is no task or phase was skipped</source>
        <translation>已跳过既不是任务也不是阶段的条目</translation>
    </message>
    <message>
        <source>a phase of the host is not drawn, since it is on another clock</source>
        <translation>Host 侧的阶段使用另一个时钟，因此不予绘制</translation>
    </message>
    <message>
        <source>a record of an unknown kind was skipped</source>
        <translation>已跳过类型未知的记录</translation>
    </message>
    <message>
        <source>a task with no usable &quot;start_time_us&quot; and &quot;core_id&quot; was skipped</source>
        <translation>已跳过没有可用“start_time_us”和“core_id”的任务</translation>
    </message>
    <message>
        <source>a phase with no usable start was skipped</source>
        <translation>已跳过没有可用开始时间的阶段</translation>
    </message>
    <message>
        <source>a record whose end is missing or before its start was kept with length 0</source>
        <translation>结束时间缺失或早于开始时间的记录已按时长 0 保留</translation>
    </message>
    <message>
        <source>a phase in another unit than the tasks&apos; was skipped</source>
        <translation>已跳过时间单位与任务不同的阶段</translation>
    </message>
    <message>
        <source>with no deps.json, its tasks have no names and no dependencies</source>
        <translation>没有 deps.json，因此其任务没有名称和依赖</translation>
    </message>
    <message>
        <source>most tasks have no &quot;fanout&quot;, so the dependencies of the others are not used</source>
        <translation>多数任务没有“fanout”，因此未使用其余任务的依赖</translation>
    </message>
    <message>
        <source>PyPTO runtime records (*swimlane_records.json, l2_perf_records.json)</source>
        <translation>PyPTO 运行时记录（*swimlane_records.json、l2_perf_records.json）</translation>
    </message>
    <message>
        <source>a core&apos;s row that is short or not all whole numbers was skipped</source>
        <translation>已跳过过短或不全是整数的核记录行</translation>
    </message>
    <message>
        <source>a task whose end is before its start or absurd was kept with length 0</source>
        <translation>结束时间早于开始时间或不合理的任务已按时长 0 保留</translation>
    </message>
    <message>
        <source>a scheduler&apos;s row that is short or not all whole numbers was skipped</source>
        <translation>已跳过过短或不全是整数的调度器记录行</translation>
    </message>
    <message>
        <source>a task has no scheduler&apos;s row, and so no dispatch and finish times</source>
        <translation>有任务没有调度器记录行，因此没有派发和回收时刻</translation>
    </message>
    <message>
        <source>a scheduler&apos;s row has no core&apos;s row, so its task is missing from the timeline</source>
        <translation>有调度器记录行没有对应的核记录行，因此其任务不在时间线上</translation>
    </message>
    <message>
        <source>it is taken to hold {}, with &quot;run_boundaries&quot; read as the ticks at which they start</source>
        <translation>假定其中包含 {}，并将“run_boundaries”视为各次开始时的 tick</translation>
    </message>
    <message>
        <source>it is taken to hold {}, since the cores&apos; dispatch numbers repeat</source>
        <translation>各核的派发编号有重复，因此假定其中包含 {}</translation>
    </message>
    <message>
        <source>a task&apos;s &quot;syncEvents&quot; is not a list of events, and is kept as text only</source>
        <translation>有任务的“syncEvents”不是事件列表，仅按文本保留</translation>
    </message>
    <message>
        <source>a sync event with no &quot;time&quot; inside its task is not drawn</source>
        <translation>“time”不在其任务范围内的同步事件不予绘制</translation>
    </message>
    <message>
        <source>a node is listed again; its edges were added to the first</source>
        <translation>有节点被重复列出；其边已并入第一个</translation>
    </message>
    <message>
        <source>an edge&apos;s end that is not listed as a node was added as one</source>
        <translation>未列为节点的边端点已补为节点</translation>
    </message>
    <message>
        <source>an edge that repeats a pair of tasks is counted once</source>
        <translation>重复连接同一对任务的边只计一次</translation>
    </message>
    <message>
        <source>a node with no usable &quot;taskId&quot; was skipped</source>
        <translation>已跳过没有可用“taskId”的节点</translation>
    </message>
    <message>
        <source>PyPTO&apos;s topo.json</source>
        <translation>PyPTO 的 topo.json</translation>
    </message>
    <message>
        <source>it does not say &quot;format&quot;: &quot;{}&quot;</source>
        <translation>其中没有 &quot;format&quot;: &quot;{}&quot;</translation>
    </message>
    <message>
        <source>it has format version {}, and needs a newer npuscope than this one, which reads up to {}</source>
        <translation>其格式版本为 {}，需要更新的 npuscope；当前版本最高支持 {}</translation>
    </message>
    <message>
        <source>it is nested more than {} deep</source>
        <translation>其嵌套超过了 {} 层</translation>
    </message>
    <message>
        <source>it is not valid JSON: </source>
        <translation>它不是有效的 JSON：</translation>
    </message>
    <message>
        <source>this is not valid JSON</source>
        <translation>此处不是有效的 JSON</translation>
    </message>
    <message>
        <source>the file ends before its first record</source>
        <translation>文件在第一条记录之前就结束了</translation>
    </message>
    <message>
        <source>one record is larger than the limit of {} MiB</source>
        <translation>有一条记录超过了 {} MiB 的上限</translation>
    </message>
    <message>
        <source>the JSON from here on does not have the layout of this format</source>
        <translation>从此处起的 JSON 不符合此格式的结构</translation>
    </message>
    <message>
        <source>bytes that are not UTF-8 are shown as �</source>
        <translation>不是 UTF-8 的字节显示为 �</translation>
    </message>
    <message>
        <source>a raw control byte in a string was accepted</source>
        <translation>已接受字符串中未转义的控制字节</translation>
    </message>
    <message>
        <source>an unknown escape in a string was kept as written</source>
        <translation>字符串中未知的转义已按原样保留</translation>
    </message>
    <message>
        <source>an operation outside &quot;pipeLogs&quot; was skipped</source>
        <translation>已跳过位于 &quot;pipeLogs&quot; 之外的一条操作</translation>
    </message>
    <message>
        <source>{} graph replay</source>
        <translation>{} 次图重放</translation>
    </message>
    <message>
        <source>{} more limitation</source>
        <translation>另有 {} 项限制</translation>
    </message>
    <message>
        <source>Launch {}, {}</source>
        <translation>第 {} 次下发，{}</translation>
    </message>
    <message>
        <source>{} cube block</source>
        <translation>{} 个 Cube Block</translation>
    </message>
    <message>
        <source>{} vector block</source>
        <translation>{} 个 Vector Block</translation>
    </message>
    <message>
        <source>fused communication</source>
        <translation>通算融合</translation>
    </message>
    <message>
        <source> It is on the device for {} and on the host for {}, of which {} is untraced.</source>
        <translation>其中在设备上 {}，在主机上 {}，主机时间中有 {} 未被记录。</translation>
    </message>
    <message>
        <source> What making it faster would save cannot be told, because the host blocks on work that is not in {}.</source>
        <translation>无法判断加速它能节省多少，因为主机所等待的工作不在{}之中。</translation>
    </message>
    <message>
        <source> A replay predicts that making it 10% faster saves nothing, since the run is host-bound.</source>
        <translation>重放预测：将其加速 10% 不会节省时间，因为瓶颈在主机。</translation>
    </message>
    <message>
        <source>The capture does not tell the core clock, so {} is assumed.</source>
        <translation>采集数据未给出核心频率，假定为 {}。</translation>
    </message>
    <message>
        <source>The capture&apos;s core clock is {}.</source>
        <translation>采集数据的核心频率为 {}。</translation>
    </message>
    <message>
        <source>The capture does not tell the core counts, so {} cube cores and {} vector cores are assumed.</source>
        <translation>采集数据未给出核数，假定有 {} 个 Cube 核和 {} 个 Vector 核。</translation>
    </message>
    <message>
        <source>it is the first of the {} of one simulation or operator profile</source>
        <translation>它是同一次仿真或算子性能数据的 {}中的第一个</translation>
    </message>
    <message>
        <source>a workspace cannot be combined with other inputs; open it alone</source>
        <translation>工作区不能与其他输入一起打开；请单独打开</translation>
    </message>
    <message>
        <source>the file ends without its closing bracket, so it may be truncated; every record in it is whole</source>
        <translation>文件缺少结尾的括号，可能已被截断；其中每条记录都完整</translation>
    </message>
    <message>
        <source>the file ends early, inside a record, so it is truncated; that record was dropped</source>
        <translation>文件在一条记录中间提前结束，已被截断；该记录已丢弃</translation>
    </message>
    <message>
        <source>further losses of data are not listed</source>
        <translation>其余数据丢失未列出</translation>
    </message>
    <message>
        <source>further notices are not listed</source>
        <translation>其余提示未列出</translation>
    </message>
    <message>
        <source>further warnings are not listed</source>
        <translation>其余警告未列出</translation>
    </message>
    <message>
        <source>{} and {} more</source>
        <translation>{} 及另外 {} 项</translation>
    </message>
    <message>
        <source>Incomplete data: {}.</source>
        <translation>数据不完整：{}。</translation>
    </message>
    <message>
        <source>{}.</source>
        <translation>{}。</translation>
    </message>
    <message>
        <source>The picture stops at {}; {} of {} rows are not shown.</source>
        <translation>图片止于 {0}；共 {2} 行，其中 {1} 行未显示。</translation>
    </message>
    <message>
        <source>The start times are unusable, so only the kernels&apos; totals are compared.</source>
        <translation>开始时间不可用，因此只比较算子的总耗时。</translation>
    </message>
    <message>
        <source>Run {}: {}</source>
        <translation>运行 {}：{}</translation>
    </message>
    <message>
        <source>The time of A is {}, and that of B is {}.</source>
        <translation>A 的时间为{}，B 的时间为{}。</translation>
    </message>
    <message>
        <source>The runs have different ranks: {} in A, and {} in B.</source>
        <translation>两次运行的 Rank 不同：A 为 {}，B 为 {}。</translation>
    </message>
    <message>
        <source>The runs have different numbers of timelines: {} in A, and {} in B.</source>
        <translation>两次运行的时间线数量不同：A 有 {}，B 有 {}。</translation>
    </message>
    <message>
        <source>The runs have different numbers of operator profile launches: {} in A, and {} in B.</source>
        <translation>两次运行的算子下发次数不同：A 有 {}，B 有 {}。</translation>
    </message>
    <message>
        <source>Only {} has device tasks.</source>
        <translation>只有 {} 含设备任务。</translation>
    </message>
    <message>
        <source>Only the span of {} includes host tasks; select the device&apos;s lanes in both.</source>
        <translation>只有 {} 的跨度包含主机任务；请在两者中都选择设备泳道。</translation>
    </message>
    <message>
        <source>The runs have different numbers of steps: {} in A, and {} in B; compare one step.</source>
        <translation>两次运行的迭代数不同：A 有 {}，B 有 {}；请比较单个迭代。</translation>
    </message>
    <message>
        <source>Time is {}; cycles are at {}{}. {}</source>
        <translation>时间为{}；周期按 {}{} 计算。{}</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>下发</translation>
    </message>
    <message>
        <source>Slowest block</source>
        <translation>最慢的 Block</translation>
    </message>
    <message>
        <source>Each launch was measured alone. The block and the pipe are of the kind of block, cube or vector, that takes longer.</source>
        <translation>每次下发均单独测量。所列 Block 和流水线属于耗时较长的一类 Block（Cube 或 Vector）。</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>Block</translation>
    </message>
    <message>
        <source>Measured. Shares are of the block&apos;s own time.</source>
        <translation>实测值。占比相对于该 Block 自身的时间。</translation>
    </message>
    <message>
        <source>No block moved data to or from GM, or Memory.csv and visualize_data.bin are missing.</source>
        <translation>没有 Block 与 GM 交换数据，或缺少 Memory.csv 和 visualize_data.bin。</translation>
    </message>
    <message>
        <source>Lower bounds from shapes and peak rates cover {} of {}, and are tight only for matmuls.</source>
        <translation>由形状和峰值速率得出的下界覆盖 {1}中的 {0} 个，且只对矩阵乘较紧。</translation>
    </message>
    <message>
        <source>{} kernel</source>
        <translation>{} 个算子</translation>
    </message>
    <message>
        <source>{} on {} takes at least {:.4g} µs, limited by {}; it took {:.4g} µs. {}</source>
        <translation>{0} 在 {1}上至少需要 {2:.4g} µs，受限于{3}；实际用时 {4:.4g} µs。{5}</translation>
    </message>
    <message>
        <source>The profile has {} launches, each measured alone.</source>
        <translation>该性能数据有 {} 次下发，每次均单独测量。</translation>
    </message>
    <message>
        <source>These are the {} longest.</source>
        <translation>以下是最长的 {} 次。</translation>
    </message>
    <message>
        <source>An operator profile has no start times, so it shows no idle time or critical path.</source>
        <translation>算子性能数据没有开始时间，因此不显示空闲时间和关键路径。</translation>
    </message>
    <message>
        <source>Launch {} ({}) has {} and takes at least {}.</source>
        <translation>第 {} 次下发（{}）有 {}，至少耗时 {}。</translation>
    </message>
    <message>
        <source>Launch {} ({}) has {} and takes {}.</source>
        <translation>第 {} 次下发（{}）有 {}，耗时 {}。</translation>
    </message>
    <message>
        <source>Launch {} ({}) takes {}.</source>
        <translation>第 {} 次下发（{}）耗时 {}。</translation>
    </message>
    <message>
        <source>an assumed {} cores</source>
        <translation>假定的 {} 个核</translation>
    </message>
    <message>
        <source>On {}, the blocks of launch {} run in {} waves.</source>
        <translation>在 {}上，第 {} 次下发的 Block 分 {} 轮运行。</translation>
    </message>
    <message>
        <source>Few blocks</source>
        <translation>Block 数少</translation>
    </message>
    <message>
        <source>Launch {} has {} for {}, so at least half of the cores are idle. Split the work into more blocks.</source>
        <translation>第 {} 次下发有 {}，而可用 {}，因此至少一半的核空闲。请把工作拆分为更多 Block。</translation>
    </message>
    <message>
        <source>cube blocks</source>
        <translation>Cube Block</translation>
    </message>
    <message>
        <source>vector blocks</source>
        <translation>Vector Block</translation>
    </message>
    <message>
        <source>Limited by the {} pipe</source>
        <translation>受限于 {} 流水线</translation>
    </message>
    <message>
        <source>In launch {}, the {} take longest, and their {} pipe is busy for {:.0f}% of their time.</source>
        <translation>在第 {} 次下发中，{} 耗时最长，其 {} 流水线在 {:.0f}% 的时间内繁忙。</translation>
    </message>
    <message>
        <source>Low pipe utilization</source>
        <translation>流水线利用率低</translation>
    </message>
    <message>
        <source>In launch {}, the {} take longest, and the busiest pipe that the files give for them, {}, is busy for only {:.0f}% of their time. Run msprof op simulator to see what the pipes wait for.</source>
        <translation>在第 {} 次下发中，{} 耗时最长，而文件给出的最忙流水线 {} 只在 {:.0f}% 的时间内繁忙。请运行 msprof op simulator 查看流水线在等待什么。</translation>
    </message>
    <message>
        <source>Load imbalance</source>
        <translation>负载不均衡</translation>
    </message>
    <message>
        <source>In launch {}, {} takes {:.0f}% longer than the mean of its kind.</source>
        <translation>在第 {} 次下发中，{} 比同类的平均值多耗时 {:.0f}%。</translation>
    </message>
    <message>
        <source>the start times have lost their digits, so the run cannot be replayed</source>
        <translation>开始时间丢失了末尾数字，因此无法重放该运行</translation>
    </message>
    <message>
        <source>An operator profile has durations and no start times.</source>
        <translation>算子性能数据只有时长，没有开始时间。</translation>
    </message>
    <message>
        <source>The start times have lost their digits, so only the durations of kernels are known.</source>
        <translation>开始时间丢失了末尾数字，因此只知道算子的时长。</translation>
    </message>
    <message>
        <source>The durations of {} sum to {}.</source>
        <translation>{}的时长之和为 {}。</translation>
    </message>
    <message>
        <source>The span, the overlap and the critical path cannot be told, because the start times have lost their digits. Open the file as the profiler wrote it.</source>
        <translation>开始时间丢失了末尾数字，因此无法判断跨度、掩盖情况和关键路径。请打开性能工具写出的原始文件。</translation>
    </message>
    <message>
        <source> The busiest pipes are: {}.</source>
        <translation>最忙的流水线：{}。</translation>
    </message>
    <message>
        <source>The {} pipe is the limit</source>
        <translation>瓶颈是 {} 流水线</translation>
    </message>
    <message>
        <source>{} is busy for {}, so the kernel cannot be faster than that until this pipe has less to do.</source>
        <translation>{} 繁忙 {}，在减少该流水线的工作之前，核函数不可能更快。</translation>
    </message>
    <message>
        <source>The {} and {} pipes are the limit</source>
        <translation>瓶颈是 {} 和 {} 流水线</translation>
    </message>
    <message>
        <source>They are busy for {} and {} of the time ({} and {} with their waits for flags), and mostly take turns: one of them is busy for {}. Overlap them more, as with double buffering.</source>
        <translation>它们分别在 {} 和 {} 的时间内繁忙（计入等待标志的时间则为 {} 和 {}），且大多轮流工作：其中至少一条繁忙的时间为 {}。请让它们更多地重叠，例如使用双缓冲。</translation>
    </message>
    <message>
        <source>No pipe is saturated</source>
        <translation>没有流水线达到饱和</translation>
    </message>
    <message>
        <source>Even the busiest pipe, {}, is idle for {}. The pipes wait for each other, so overlap them more, as with double buffering.</source>
        <translation>即使最忙的流水线 {} 也空闲了 {}。流水线在互相等待，请让它们更多地重叠，例如使用双缓冲。</translation>
    </message>
    <message>
        <source>Time between launches</source>
        <translation>两次下发之间的时间</translation>
    </message>
    <message>
        <source>No task runs for {} between launches of the program. The host decides that time, and not the scheduler on the device.</source>
        <translation>在程序的两次下发之间，有 {} 没有任务运行。这段时间由主机决定，与设备上的调度器无关。</translation>
    </message>
    <message>
        <source> Device tasks with no operator record run for {}{}, and do not count as computing.</source>
        <translation>没有算子记录的设备任务运行了 {}{}，不计入计算。</translation>
    </message>
    <message>
        <source> A graph ran whose kernels were not captured, so the free time is overstated.</source>
        <translation>有图已运行但其算子未被采集，因此空闲时间偏高。</translation>
    </message>
    <message>
        <source>Graph kernels were not captured</source>
        <translation>图中的算子未被采集</translation>
    </message>
    <message>
        <source>The device ran {} for {}{}, and the capture has none of their kernels. Profile in eager mode to see them.</source>
        <translation>设备运行了 {}，共 {}{}，但采集数据中没有它们的算子。请在单算子模式下采集以查看这些算子。</translation>
    </message>
    <message>
        <source>Outside those graphs, nothing computes or communicates for {}{}.</source>
        <translation>在这些图之外，有 {}{} 既无计算也无通信。</translation>
    </message>
    <message>
        <source>The others wait {} for {} in collectives, of which {} in {}.</source>
        <translation>其他 Rank 在集合通信中等待 {1} 共 {0}，其中 {2} 发生在 {3}。</translation>
    </message>
    <message>
        <source> A late rank computes for {}, and the others for {}.</source>
        <translation>迟到的 Rank 计算 {}，其他 Rank 计算 {}。</translation>
    </message>
    <message>
        <source> Compare what it does just before with another rank.</source>
        <translation>请将它在此之前的工作与另一个 Rank 对比。</translation>
    </message>
    <message>
        <source>{}{} are late</source>
        <translation>{}{} 迟到</translation>
    </message>
    <message>
        <source>Fused communication operators</source>
        <translation>通算融合算子</translation>
    </message>
    <message>
        <source>Their time includes waiting for other ranks, so they have no lower bound.</source>
        <translation>其耗时包含等待其他 Rank 的时间，因此没有下界。</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>{} more file</source>
        <translation>另有 {} 个文件</translation>
    </message>
    <message>
        <source>the {} has only {} of its own: other cycles are the {}&apos;s, timed at {}</source>
        <translation>{} 自己只有 {}：其他周期数取自 {}，按 {} 计时</translation>
    </message>
    <message>
        <source>{} has event id {}, but the {} has only the ids 0 to {}</source>
        <translation>{} 的事件 ID 为 {}，但 {} 只有 0 到 {} 的 ID</translation>
    </message>
    <message>
        <source>{} signals from {} to {}, but no core of the {} has both pipes; name the two cores under flag_src_core and flag_dst_core</source>
        <translation>{} 从 {} 向 {} 发信号，但 {} 没有同时具备这两条流水线的核；请在 flag_src_core 和 flag_dst_core 中指明两个核</translation>
    </message>
    <message>
        <source>{} can set {} again before {} has cleared it, and one set would be lost</source>
        <translation>{0} 可能在 {2} 清除 {1} 之前再次置位，从而丢失一次置位</translation>
    </message>
    <message>
        <source>the time of a fused communication operator includes waiting for other ranks</source>
        <translation>通算融合算子的耗时包含等待其他 Rank 的时间</translation>
    </message>
    <message>
        <source>the task is not a compute kernel</source>
        <translation>该任务不是计算算子</translation>
    </message>
    <message>
        <source>a grouped matmul reads only the weights of the groups that have rows</source>
        <translation>分组矩阵乘只读取含有数据行的分组的权重</translation>
    </message>
    <message>
        <source>this file belongs to a capture, and would be lost; choose another name</source>
        <translation>该文件属于一份采集数据，会被覆盖；请另选文件名</translation>
    </message>
    <message>
        <source>a device task with no launch flow was linked to its host call by {}</source>
        <translation>没有下发连线的设备任务已按 {} 关联到其主机调用</translation>
    </message>
    <message>
        <source>a trace that npuscope exported was left out; open it by name</source>
        <translation>已略过由 npuscope 导出的 trace；请按文件名打开</translation>
    </message>
    <message>
        <source>a file of a kernel, an operator profile or a checker listing among the timelines was left out; open it alone</source>
        <translation>已略过时间线之间的核函数文件、算子性能数据或检查器清单；请单独打开</translation>
    </message>
    <message>
        <source>the devices have no iteration in common, so different ones are shown together</source>
        <translation>各设备没有共同的迭代，因此同时显示不同的迭代</translation>
    </message>
    <message>
        <source>iteration {} is read for every device</source>
        <translation>每个设备都读取迭代 {}</translation>
    </message>
    <message>
        <source>the trace was exported from an incomplete capture</source>
        <translation>该 trace 导出自不完整的采集数据</translation>
    </message>
    <message>
        <source>the file has no measured start times, so it cannot share a timeline; open it alone</source>
        <translation>该文件没有实测的开始时间，不能与其他文件共用时间线；请单独打开</translation>
    </message>
    <message>
        <source>its rows fit no task of the timeline, so it was not joined</source>
        <translation>其各行与时间线的任务均不匹配，因此未关联</translation>
    </message>
    <message>
        <source>an internal error stopped the load: {}</source>
        <translation>内部错误中止了加载：{}</translation>
    </message>
    <message>
        <source>the -wal file of the database is truncated, so its last rows are missing</source>
        <translation>数据库的 -wal 文件已被截断，最后若干行缺失</translation>
    </message>
    <message>
        <source>the start times have lost their last digits, as when a spreadsheet saves the file: they are multiples of {} us, so gaps and overlaps may be false. Durations are not affected</source>
        <translation>开始时间丢失了末尾数字（常见于电子表格保存的文件）：它们是 {} us 的倍数，因此间隙和重叠可能不真实。时长不受影响</translation>
    </message>
    <message>
        <source>The clock offset of {} to {} is assumed, since no notify or collective joins them</source>
        <translation>{} 相对 {} 的时钟偏移是假定的，因为没有 Notify 或集合通信将它们关联</translation>
    </message>
    <message>
        <source>The clock offsets of {} and {} more to {} are assumed, since no notify or collective joins them</source>
        <translation>{} 及另外 {} 个相对 {} 的时钟偏移是假定的，因为没有 Notify 或集合通信将它们关联</translation>
    </message>
    <message>
        <source>a task whose start was not recorded is shown at its end, with length 0</source>
        <translation>未记录开始时间的任务显示在其结束处，长度为 0</translation>
    </message>
    <message>
        <source>coreType 6 is read as MIX and 2 as HUB_MIX; writers before September 2026 have them swapped</source>
        <translation>coreType 6 按 MIX 读取，2 按 HUB_MIX 读取；2026 年 9 月之前的写出程序与此相反</translation>
    </message>
    <message>
        <source>The run&apos;s graph was read, and has no dependency between timed tasks.</source>
        <translation>已读取该运行的图，但有计时的任务之间没有依赖。</translation>
    </message>
    <message>
        <source>assumed to start with {}, since no notify or collective joins their clocks</source>
        <translation>假定与 {} 同时开始，因为没有 Notify 或集合通信关联两者的时钟</translation>
    </message>
    <message>
        <source>assumed as recorded; no notify or collective joins it to {}</source>
        <translation>假定与记录一致；没有 Notify 或集合通信将它与 {} 关联</translation>
    </message>
    <message>
        <source>the file is in no known format</source>
        <translation>该文件不属于任何已知格式</translation>
    </message>
    <message>
        <source>a timeline cannot be read: {}</source>
        <translation>无法读取时间线：{}</translation>
    </message>
    <message>
        <source>the capture has no timeline, database or table of tasks</source>
        <translation>该采集数据没有时间线、数据库或任务表</translation>
    </message>
    <message>
        <source>{} is missing from all results: {}</source>
        <translation>所有结果都缺少 {}：{}</translation>
    </message>
    <message>
        <source>the capture lacks rank {} of the job</source>
        <translation>采集数据缺少该作业的 Rank {}</translation>
    </message>
    <message>
        <source>the capture lacks ranks {} of the job</source>
        <translation>采集数据缺少该作业的 Rank {}</translation>
    </message>
    <message>
        <source>the results cover {} of the job&apos;s {} ranks; rank {} is missing from the input</source>
        <translation>结果涵盖该作业 {1} 个 Rank 中的 {0} 个；输入中缺少 Rank {2}</translation>
    </message>
    <message>
        <source>the results cover {} of the job&apos;s {} ranks; ranks {} are missing from the input</source>
        <translation>结果涵盖该作业 {1} 个 Rank 中的 {0} 个；输入中缺少 Rank {2}</translation>
    </message>
    <message>
        <source>a device task has no operator record, so it does not count as computing</source>
        <translation>设备任务没有算子记录，因此不计入计算</translation>
    </message>
    <message>
        <source>a device task is of an unknown type, so it does not count as computing</source>
        <translation>设备任务的类型未知，因此不计入计算</translation>
    </message>
    <message>
        <source>a counter sample with no time or value was skipped</source>
        <translation>已跳过没有时间或数值的计数器采样</translation>
    </message>
    <message>
        <source>the number of metric rows of a replayed task differs from its number of replays, so each replay has their mean</source>
        <translation>某个重放任务的指标行数与重放次数不同，因此每次重放取其平均值</translation>
    </message>
    <message>
        <source>a block with no usable time was left out</source>
        <translation>已略过没有可用时间的 Block</translation>
    </message>
    <message>
        <source>the duration of a launch is not known, since its OpBasicInfo.csv is missing or unusable; the time of its slowest block is a lower bound</source>
        <translation>某次下发的 OpBasicInfo.csv 缺失或不可用，时长未知；其最慢 Block 的时间是下界</translation>
    </message>
    <message>
        <source>the file gives no time of a launch or a block; open its directory, with OpBasicInfo.csv and PipeUtilization.csv</source>
        <translation>该文件没有给出下发或 Block 的时间；请打开含 OpBasicInfo.csv 和 PipeUtilization.csv 的目录</translation>
    </message>
    <message>
        <source>a launch with no usable time was left out</source>
        <translation>已略过没有可用时间的下发</translation>
    </message>
    <message>
        <source>an operator profile has durations and no start times, so launches are drawn end to end, and blocks from the start of their launch</source>
        <translation>算子性能数据只有时长而没有开始时间，因此各次下发首尾相接绘制，Block 从所属下发的起点开始绘制</translation>
    </message>
    <message>
        <source>the file is truncated: it ends inside its last row</source>
        <translation>文件已被截断：它结束于最后一行的中间</translation>
    </message>
    <message>
        <source>a temporary directory cannot be created: {}</source>
        <translation>无法创建临时目录：{}</translation>
    </message>
    <message>
        <source>the file is a Git LFS pointer, not the data; run &quot;git lfs pull&quot; to fetch it</source>
        <translation>该文件是 Git LFS 指针而非数据；请运行 &quot;git lfs pull&quot; 获取</translation>
    </message>
    <message>
        <source>the database and its -wal file cannot be copied to the temporary directory (TMPDIR): {}</source>
        <translation>无法将数据库及其 -wal 文件复制到临时目录（TMPDIR）：{}</translation>
    </message>
    <message>
        <source>{} and {}: {}</source>
        <translation>{} 及{}：{}</translation>
    </message>
    <message>
        <source>The notices list {} of this kind.</source>
        <translation>提示中列出了 {} 此类问题。</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>kernel</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>wait</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>signal</source>
        <translation>信号</translation>
    </message>
    <message>
        <source>instruction</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>api</source>
        <translation>API 调用</translation>
    </message>
    <message>
        <source>operator</source>
        <translation>框架算子</translation>
    </message>
    <message>
        <source>python</source>
        <translation>Python 帧</translation>
    </message>
    <message>
        <source>module</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>annotation</source>
        <translation>标注</translation>
    </message>
    <message>
        <source>There is not enough memory to finish. Select a smaller range, or close other programs.</source>
        <translation>内存不足，无法完成。请选择更小的范围，或关闭其他程序。</translation>
    </message>
    <message>
        <source>An internal error stopped a background task: %1</source>
        <translation>内部错误中止了后台任务：%1</translation>
    </message>
    <message>
        <source>An internal error stopped a background task.</source>
        <translation>内部错误中止了后台任务。</translation>
    </message>
    <message>
        <source>&amp;Keep Paths and Addresses in CSV and JSON</source>
        <translation>在 CSV 和 JSON 中保留路径和地址(&amp;K)</translation>
    </message>
    <message>
        <source>a task with timestamp 0 was moved to the run&apos;s start, with length 0</source>
        <translation>时间戳为 0 的任务已移到运行起点，长度记为 0</translation>
    </message>
    <message>
        <source>{} has no device tasks, while other ranks have</source>
        <translation>{} 没有 Device 任务，而其他 Rank 有</translation>
    </message>
    <message>
        <source>the input lacks some of the job&apos;s ranks: {}</source>
        <translation>输入中缺少该作业的部分 Rank：{}</translation>
    </message>
    <message>
        <source>{} has several traces, so the ranks&apos; files may be of different captures; open the files of one capture by name</source>
        <translation>{} 有多个 trace，各 Rank 的文件可能来自不同的采集；请按文件名打开同一次采集的文件</translation>
    </message>
    <message>
        <source>npuscope ended without saving the changes to %1.</source>
        <translation>npuscope 退出时未保存对 %1 的更改。</translation>
    </message>
    <message>
        <source>Recover</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Discard Unsaved Work</source>
        <translation>丢弃未保存的工作</translation>
    </message>
    <message>
        <source>Delete all of this unsaved work?</source>
        <translation>要删除所有这些未保存的工作吗？</translation>
    </message>
    <message>
        <source>Discard All…</source>
        <translation>全部丢弃…</translation>
    </message>
    <message>
        <source>Reco&amp;ver Unsaved Work</source>
        <translation>恢复未保存的工作(&amp;V)</translation>
    </message>
</context>
<context>
    <name>npuscope::TrialTab</name>
    <message>
        <source>Fusion Trial</source>
        <translation>融合尝试</translation>
    </message>
    <message>
        <source>Add Selection</source>
        <translation>添加所选</translation>
    </message>
    <message>
        <source>Add the selected node or range, or take it out again</source>
        <translation>添加所选的节点或区间，或将其再次移出</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>清空</translation>
    </message>
    <message>
        <source>Boundary…</source>
        <translation>边界…</translation>
    </message>
    <message>
        <source>Give the region by its inputs and outputs, and have them validated</source>
        <translation>用输入和输出指定区域，并加以校验</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>Draw the dataflow as it would be after this fusion</source>
        <translation>绘制此次融合之后的数据流</translation>
    </message>
    <message>
        <source>Fusion Boundary</source>
        <translation>融合边界</translation>
    </message>
    <message>
        <source>&amp;Inputs: a line for each tensor, with the ports that read it, as in add:0, mul:1</source>
        <translation>输入(&amp;I)：每个张量一行，列出读取它的端口，例如 add:0, mul:1</translation>
    </message>
    <message>
        <source>&amp;Outputs: a line for each, as in relu:0</source>
        <translation>输出(&amp;O)：每个一行，例如 relu:0</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>Ctrl+click nodes in the graph to see whether they can be fused.</source>
        <translation>按住 Ctrl 单击图中的节点，查看它们能否融合。</translation>
    </message>
    <message>
        <source>Cannot tell: %1.</source>
        <translation>无法判断：%1。</translation>
    </message>
    <message>
        <source>Inputs: %1. Boundary inputs: %2. Outputs: %3.</source>
        <translation>输入：%1。边界输入：%2。输出：%3。</translation>
    </message>
</context>
<context>
    <name>npuscope::ViewState</name>
    <message>
        <source>Range %1</source>
        <translation>区间 %1</translation>
    </message>
    <message>
        <source>Marker %1</source>
        <translation>标记 %1</translation>
    </message>
</context>
<context>
    <name>npuscope::ViewToolbar</name>
    <message>
        <source>Toolbar</source>
        <translation>工具栏</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>图</translation>
    </message>
    <message>
        <source>Unit</source>
        <translation>单位</translation>
    </message>
    <message>
        <source>time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>cycles</source>
        <translation>周期</translation>
    </message>
    <message>
        <source>ticks</source>
        <translation>tick</translation>
    </message>
    <message>
        <source>Cycles are core cycles at the chip&apos;s clock. Ticks are the file&apos;s own count.</source>
        <translation>周期是芯片时钟频率下的核周期。tick 是文件自身的计数。</translation>
    </message>
    <message>
        <source>Colour</source>
        <translation>着色</translation>
    </message>
    <message>
        <source>Label</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>task id</source>
        <translation>任务 ID</translation>
    </message>
    <message>
        <source>subgraph id</source>
        <translation>子图 ID</translation>
    </message>
    <message>
        <source>Clock</source>
        <translation>时钟</translation>
    </message>
    <message>
        <source>The file does not state how fast it counts. Choose a rate, or type one.</source>
        <translation>文件未说明其计数频率。请选择或输入一个频率。</translation>
    </message>
    <message>
        <source>This input has a known unit of time.</source>
        <translation>此输入的时间单位已知。</translation>
    </message>
    <message>
        <source>from the file</source>
        <translation>来自文件</translation>
    </message>
    <message>
        <source>%1 (assumed)</source>
        <translation>%1 (假定)</translation>
    </message>
    <message>
        <source>50 MHz (910B)</source>
        <translation>50 MHz (910B)</translation>
    </message>
    <message>
        <source>1 GHz (950)</source>
        <translation>1 GHz (950)</translation>
    </message>
    <message>
        <source>1.8 GHz (simulator)</source>
        <translation>1.8 GHz (仿真器)</translation>
    </message>
    <message>
        <source>L2 hit ratio</source>
        <translation>L2 命中率</translation>
    </message>
    <message>
        <source>The share of GM→L1 loads and of stores to GM that hit the L2 cache. The curves were measured at 1.
A kernel row&apos;s own cache_hit_ratio comes first.</source>
        <translation>GM→L1 的搬入和向 GM 的搬出中命中 L2 缓存的比例。曲线是在命中率为 1 时测得的。
Kernel 行自身的 cache_hit_ratio 优先。</translation>
    </message>
    <message>
        <source>core type</source>
        <translation>核类型</translation>
    </message>
    <message>
        <source>batch</source>
        <translation>批次</translation>
    </message>
    <message>
        <source>duration</source>
        <translation>耗时</translation>
    </message>
</context>
<context>
    <name>npuscope::WelcomePage</name>
    <message>
        <source>Drop a trace, a capture folder or a kernel here</source>
        <translation>将 Trace、采集数据文件夹或 Kernel 拖放到此处</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>Recent</source>
        <translation>最近打开</translation>
    </message>
    <message>
        <source>PyPTO swimlanes, msprof and torch_npu captures, Chrome JSON, kernel CSVs and their archives</source>
        <translation>PyPTO 泳道图、msprof 和 torch_npu 采集数据、Chrome JSON、Kernel CSV 及其压缩包</translation>
    </message>
</context>
<context>
    <name>npuscope::hccl::BufferMap</name>
    <message>
        <source>Map of the buffer</source>
        <translation>缓冲区示意图</translation>
    </message>
    <message>
        <source>Written by any task</source>
        <translation>所有任务的写入</translation>
    </message>
    <message>
        <source>Read by any task</source>
        <translation>所有任务的读取</translation>
    </message>
    <message>
        <source>Both: [%1, %2)</source>
        <translation>重叠：[%1, %2)</translation>
    </message>
    <message>
        <source>rank %1 %2</source>
        <translation>Rank %1 %2</translation>
    </message>
    <message>
        <source>Rank %1 %2 writes</source>
        <translation>Rank %1 %2 写入</translation>
    </message>
    <message>
        <source>Rank %1 %2 reads</source>
        <translation>Rank %1 %2 读取</translation>
    </message>
</context>
<context>
    <name>npuscope::hccl::CcuTab</name>
    <message>
        <source>Inside the CCU task</source>
        <translation>CCU 任务内部</translation>
    </message>
    <message>
        <source>Microcode</source>
        <translation>微码</translation>
    </message>
    <message>
        <source>The log has neither the queues nor the microcode of %1.</source>
        <translation>日志中既没有 %1 的队列，也没有其微码。</translation>
    </message>
    <message>
        <source>Inside %1. Select another CCU task to open it.</source>
        <translation>%1 的内部。选择其他 CCU 任务可将其打开。</translation>
    </message>
    <message>
        <source>And %1 more rows</source>
        <translation>另有 %1 行</translation>
    </message>
    <message>
        <source>The timeline has all.</source>
        <translation>时间线中有全部内容。</translation>
    </message>
</context>
<context>
    <name>npuscope::hccl::CollectivePane</name>
    <message>
        <source>Cases</source>
        <translation>用例</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>CCU</source>
        <translation>CCU</translation>
    </message>
    <message>
        <source>A log, a TaskGraph .dot file or an insight dump of HCCL&apos;s checker would fill this pane.</source>
        <translation>打开 HCCL 校验器的日志、TaskGraph .dot 文件或 insight dump 后，此面板才有内容。</translation>
    </message>
    <message>
        <source>%1, %2 with a listing.</source>
        <translation>%1，其中 %2 个有任务清单。</translation>
    </message>
    <message>
        <source> Click one to show it.</source>
        <translation>单击可显示。</translation>
    </message>
</context>
<context>
    <name>npuscope::hccl::CommunicationPane</name>
    <message>
        <source>Collectives</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>Links</source>
        <translation>链路</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>CCU Events</source>
        <translation>CCU 事件</translation>
    </message>
    <message>
        <source>What the heat map shows</source>
        <translation>热力图显示的内容</translation>
    </message>
    <message>
        <source>Bytes</source>
        <translation>字节数</translation>
    </message>
    <message>
        <source>Bandwidth in GB/s</source>
        <translation>带宽（GB/s）</translation>
    </message>
    <message>
        <source>The loop groups and waits of the timeline&apos;s CCU rows.</source>
        <translation>时间线中 CCU 行的循环组和等待。</translation>
    </message>
    <message>
        <source>The rank that spends least time in a collective came to it last.</source>
        <translation>在一次集合通信中耗时最少的 Rank 到得最晚。</translation>
    </message>
    <message>
        <source>As the first rank measured it. Click one for its longest operation.</source>
        <translation>以起点 Rank 的测量为准。单击可查看其耗时最长的通信算子。</translation>
    </message>
    <message>
        <source>Wait and transit cover each operation&apos;s master plane.</source>
        <translation>等待和传输只涵盖各通信算子的主平面。</translation>
    </message>
    <message>
        <source>A capture&apos;s communication.json and communication_matrix.json would fill this pane. Open the folder that holds all ranks.</source>
        <translation>打开采集数据中的 communication.json 和 communication_matrix.json 后，此面板才有内容。请打开包含所有 Rank 的文件夹。</translation>
    </message>
</context>
<context>
    <name>npuscope::hccl::HeatMap</name>
    <message>
        <source>from %1</source>
        <translation>从 %1</translation>
    </message>
    <message>
        <source>to %1</source>
        <translation>到 %1</translation>
    </message>
    <message>
        <source>Heat map of the links</source>
        <translation>链路热力图</translation>
    </message>
    <message>
        <source>Bytes</source>
        <translation>字节数</translation>
    </message>
    <message>
        <source>Bandwidth (slow)</source>
        <translation>带宽（慢）</translation>
    </message>
    <message>
        <source>Bandwidth</source>
        <translation>带宽</translation>
    </message>
    <message>
        <source>Rank %1 to rank %2</source>
        <translation>Rank %1 到 Rank %2</translation>
    </message>
</context>
<context>
    <name>npuscope::hccl::ResultTab</name>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Origin of the Bytes</source>
        <translation>字节的来源</translation>
    </message>
    <message>
        <source>What the graph is meant to compute</source>
        <translation>此图应实现的集合通信</translation>
    </message>
    <message>
        <source>Inferred</source>
        <translation>自动推断</translation>
    </message>
    <message>
        <source>Collective</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>Trace rank</source>
        <translation>追溯 Rank</translation>
    </message>
    <message>
        <source>bytes</source>
        <translation>字节</translation>
    </message>
    <message>
        <source>to</source>
        <translation>至</translation>
    </message>
    <message>
        <source>Trace from byte</source>
        <translation>追溯的起始字节</translation>
    </message>
    <message>
        <source>Trace to byte</source>
        <translation>追溯的结束字节</translation>
    </message>
    <message>
        <source>Click a range, or type one and press Enter, to see where its data came from.</source>
        <translation>单击一个范围，或输入范围后按 Enter，查看其数据的来源。</translation>
    </message>
    <message>
        <source>As the file says</source>
        <translation>以文件为准</translation>
    </message>
    <message>
        <source>The result could not be worked out; the findings say why.</source>
        <translation>无法推算出结果；原因见检查结果。</translation>
    </message>
    <message>
        <source>%1: every byte is right.</source>
        <translation>%1：每个字节都正确。</translation>
    </message>
    <message>
        <source>%1: wrong in %2.</source>
        <translation>%1：有 %2错误。</translation>
    </message>
</context>
</TS>
