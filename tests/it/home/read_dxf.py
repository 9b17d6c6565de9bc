"""Prints what ezdxf reads in a DXF file, as JSON: its units, and each polyline with points along it."""

import json
import sys

import ezdxf
from ezdxf import path

drawing = ezdxf.readfile(sys.argv[1])
polylines = [
    {
        "layer": polyline.dxf.layer,
        "closed": polyline.is_closed,
        "bulges": [vertex.dxf.bulge for vertex in polyline.vertices],
        "points": [[point.x, point.y] for point in path.make_path(polyline).flattening(0.005)],
    }
    for polyline in drawing.modelspace()
]
units = [drawing.header["$MEASUREMENT"], drawing.header["$INSUNITS"]]
print(json.dumps({"errors": len(drawing.audit().errors), "units": units, "polylines": polylines}))
