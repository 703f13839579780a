<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.npuscope.npuscope</id>
  <name>npuscope</name>
  <summary>See where the time went on a Huawei Ascend NPU</summary>
  <summary xml:lang="zh-CN">查看昇腾 NPU 上的时间花在了哪里</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      npuscope opens PyPTO swimlanes, msprof and torch_npu captures, compiled graphs, kernel descriptions and HCCL
      checker logs. It links a timeline, a stream and event graph, and instruction costs, and says why a run is slow.
    </p>
    <p xml:lang="zh-CN">
      npuscope 可以打开 PyPTO 泳道图、msprof 和 torch_npu 采集数据、编译图、Kernel 描述以及 HCCL 校验器日志。它将时间线、流与事件图和指令开销联动显示，并指出一次运行慢在哪里。
    </p>
  </description>
  <launchable type="desktop-id">org.npuscope.npuscope.desktop</launchable>
  <provides>
    <binary>npuscope</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
