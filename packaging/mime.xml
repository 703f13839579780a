<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-npuscope-workspace">
    <comment>npuscope workspace</comment>
    <comment xml:lang="zh_CN">npuscope 工作区</comment>
    <sub-class-of type="application/json"/>
    <icon name="npuscope"/>
    <glob pattern="*.npuscope"/>
  </mime-type>
  <mime-type type="application/x-ascend-timeline">
    <comment>Ascend profiler timeline</comment>
    <comment xml:lang="zh_CN">昇腾性能数据时间线</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="trace_view.json" weight="60"/>
    <glob pattern="msprof_*.json" weight="60"/>
    <glob pattern="merged_swimlane*.json" weight="60"/>
    <glob pattern="tilefwk_*prof_data.json" weight="60"/>
    <glob pattern="*swimlane_records.json" weight="60"/>
  </mime-type>
  <mime-type type="application/x-ascend-offline-model">
    <comment>Ascend offline model</comment>
    <comment xml:lang="zh_CN">昇腾离线模型</comment>
    <magic><match type="string" offset="0" value="IMOD"/></magic>
    <glob pattern="*.om"/>
  </mime-type>
  <mime-type type="application/x-ascend-graph-dump">
    <comment>GE graph dump</comment>
    <comment xml:lang="zh_CN">GE 图 dump</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="ge_proto_*.txt" weight="60"/>
    <glob pattern="ge_onnx_*.pbtxt" weight="60"/>
  </mime-type>
</mime-info>
