npuscope_add_module(widgets/render USES core/base core/export core/io core/layout core/model
    PUBLIC Qt6::Widgets QCustomPlotQt6::QCustomPlotQt6 PRIVATE Qt6::Svg)
npuscope_add_module(widgets/state QT_OBJECTS
    USES core/analysis core/base core/compute_graph core/layout core/model core/workspace widgets/render)
npuscope_add_module(widgets/tables QT_OBJECTS
    USES core/analysis core/base core/cost_model core/export core/model core/query widgets/render widgets/state)
npuscope_add_module(widgets/panes/collective QT_OBJECTS
    USES core/base core/collective widgets/render widgets/state widgets/tables)
npuscope_add_module(widgets/panes/cost QT_OBJECTS
    USES core/analysis core/base core/cost_model core/export core/io core/kernel widgets/render widgets/state widgets/tables)
npuscope_add_module(widgets/panes/details QT_OBJECTS USES core/analysis core/base core/kernel widgets/render widgets/state)
npuscope_add_module(widgets/panes/fusion QT_OBJECTS USES core/compute_graph widgets/state widgets/tables)
npuscope_add_module(widgets/panes/gantt QT_OBJECTS USES core/analysis core/base core/layout widgets/render widgets/state)
npuscope_add_module(widgets/panes/graph QT_OBJECTS
    USES core/analysis core/base core/compute_graph core/layout widgets/render widgets/state)
npuscope_add_module(widgets/panes/analysis QT_OBJECTS
    USES core/analysis core/base core/export core/io core/model widgets/panes/gantt widgets/render widgets/state
        widgets/tables)
