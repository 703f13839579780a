"""What the fuzzer knows of each target, beyond its seeds. Each field is globs with spaces between them."""

from typing import NamedTuple


class Material(NamedTuple):
    parser: str
    """Its sources in core. Their edges guide the parser stage, and their string literals are the dictionary."""
    public: str = ""
    """Files of the corpus, which are cut for more seeds."""
    words: str = ""
    """Further sources for the dictionary."""


GRAPH = "import/ge/graph_assembly* import/ge/graph_builder* import/ge/graph_importers* import/ge/wire/proto_model*"
CHECKER = "import/hccl/checker* import/hccl/graph_draft* collective/fields*"
DUMP = f"{CHECKER} import/hccl/dump_draft*"
LOG = f"{CHECKER} import/hccl/log_lines* import/hccl/queue_draft*"

MATERIAL = {
    "numbers": Material("base/text* base/digit_word* io/csv_numbers* model/time* cost/sweep*"),
    "formula": Material("cost/formula*"),
    "csv-splitter": Material("io/csv_splitter*"),
    "json-mender": Material("io/json_*mender* io/json_shape*", "damaged/*.json"),
    "text-chunks": Material("import/ge/wire/text_chunks*"),
    "chrome": Material("import/chrome/* io/json_cutter* io/json_outline* io/json_reader.cpp io/json_values.cpp",
                       "damaged/*.json msprof/**/trace_view.json msprof/other/c*.json",
                       "import/sync/* analysis/run/steps* analysis/run/task_roles*"),
    "task-table": Material("import/msprof/ta* io/csv_reader*", "msprof/csv/* msprof/events*/**/*.csv",
                           "cost/lower_bound* analysis/run/kernels*"),
    "database": Material("import/msprof/database* io/database*"),
    "kernel": Material("import/kernel_importer* cost/kernel.* cost/kernel_[esu]* cost/instruction*",
                       "cost/kernels/sample*/instructions.csv", "cost/pricing*"),
    "chip-model": Material("cost/chip_model_file* io/json_document*", words="cost/pricing*"),
    "measurements": Material("cost/measurements*", "cost/measurements/*.csv", "cost/calibration*"),
    "mskpp": Material("import/instructions/mskpp* import/instructions/slices*", "cost/kernels/sample*/trace.json"),
    "simulator": Material("import/instructions/sim* import/instructions/slices* cost/simulated*",
                          "cost/simulator/**/core0.*/*instr_exe.csv"),
    "board": Material("import/instructions/board*", "cost/onboard/hamming*/Pipe*.csv", "analysis/costs/board*"),
    "visualize-data": Material("import/instructions/visualize*", "cost/onboard/matmul*/*.bin"),
    "ge-text": Material(f"{GRAPH} import/ge/wire/text* import/ge/wire/onnx*", "graph/hpa*", "import/ge/*.cpp graph/*"),
    "ge-json": Material(f"{GRAPH} import/ge/wire/atc* import/ge/acl*", "graph/aclgraph*", "import/ge/*.cpp graph/*"),
    "ge-binary": Material(f"{GRAPH} import/ge/wire/binary*", words="graph/*"),
    "fusion": Material("import/ge/fusion* fusion/fusion_results* fusion/fusion_switches*", "graph/fusion_switch*"),
    "hccl-test-log": Material(f"{LOG} import/hccl/test_log* import/hccl/stub*", "collective/written/all*.log"),
    "hccl-vm-log": Material(f"{LOG} import/hccl/vm_log* import/hccl/micro* collective/microcode*", words="collective/*"),
    "hccl-dot": Material(f"{DUMP} import/hccl/dot*", "collective/written/*.dot"),
    "hccl-insight": Material(f"{DUMP} import/hccl/insight*"),
    "communication": Material("import/hccl/communication*"),
    "workspace": Material("view/workspace* view/view_*"),
    "archive": Material("io/archive* io/gzip* io/byte_source* io/input_file*"),
    "layout": Material("import/candidate* import/discovery* import/file_tree* import/load_plan* import/msprof/capture*"),
    "pipe-log": Material("import/pypto/pipe* import/pypto/core_lanes*"),
    "core-list": Material("import/pypto/core_list* import/pypto/*topology* import/pypto/program* import/pypto/sync*",
                          "swimlane/*/tilefwk*.json swimlane/*/_swim.json swimlane/*/dyn_topo.txt", "import/pypto/*"),
    "runtime-records": Material("import/pypto/runtime*", "swimlane/*/l2_*.json"),
}
