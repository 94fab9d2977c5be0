"""Writes data/projections.csv from the EPSG dataset in PROJ. Run it from the project's root, with pyproj installed.

A system is listed only if proj4js, given its definition, agrees with PROJ to within three metres in the middle of its area.
"""

import csv
import json
import math
import re
import subprocess
import warnings

from pyproj import CRS, Geod, Transformer
from pyproj.aoi import AreaOfInterest
from pyproj.database import query_crs_info
from pyproj.exceptions import ProjError
from pyproj.transformer import TransformerGroup

warnings.simplefilter('ignore')
EUROPE = AreaOfInterest(-32, 27, 45, 82)
IN_PROJ4JS = """
const proj4 = require('proj4');
const convert = ([definition, point]) => { try { return proj4(definition, 'WGS84', point); } catch { return [0, 0]; } };
console.log(JSON.stringify(JSON.parse(require('fs').readFileSync(0)).map(convert)));
"""


def shift_to_wgs84(crs, longitude, latitude):
    """The best datum shift there that needs no grid file, as +towgs84 has it. It is under a metre for ETRS89."""
    here = AreaOfInterest(longitude, latitude, longitude, latitude)
    for way in TransformerGroup(crs.geodetic_crs, 4326, area_of_interest=here, allow_ballpark=False).transformers:
        steps = [dict(re.findall(r'(\w+)=(\S+)', step)) for step in way.definition.split(' step ') if 'helmert' in step]
        if len(steps) < 2 and 'inv proj=helmert' not in way.definition:
            step = steps[0] if steps else {}
            turn = -1 if step.get('convention') == 'coordinate_frame' else 1
            values = [float(step.get(name, 0)) * (turn if name[0] == 'r' else 1) for name in 'x y z rx ry rz s'.split()]
            return ','.join(f'{value + 0:.8g}' for value in (values if any(values[3:]) else values[:3]))
    return None


def candidates():
    for code in {int(info.code) for info in query_crs_info('EPSG', ['PROJECTED_CRS', 'GEOGRAPHIC_2D_CRS'], EUROPE)}:
        crs = CRS.from_epsg(code)
        area = crs.area_of_use
        longitude, latitude = (area.west + area.east) / 2, (area.south + area.north) / 2
        try:
            shift, words = shift_to_wgs84(crs, longitude, latitude), crs.to_proj4().split()
            point = Transformer.from_crs(4326, crs, always_xy=True).transform(longitude, latitude)
        except (ProjError, IndexError):
            continue
        if shift and area.west < area.east and all(map(math.isfinite, point)):
            kept = [word for word in words if not word.startswith(('+towgs84', '+no_defs', '+type'))]
            definition = ' '.join([*kept, f'+towgs84={shift}'])
            north_first = int(crs.axis_info[0].direction == 'north')
            yield [code, north_first, *area.bounds, definition], point, (longitude, latitude)


found = sorted(candidates())
asked = json.dumps([[row[-1], point] for row, point, _ in found])
answers = json.loads(subprocess.run(['node', '-e', IN_PROJ4JS], input=asked, capture_output=True, text=True, check=True).stdout)
with open('data/projections.csv', 'w', newline='') as file:
    writer = csv.writer(file, lineterminator='\n')
    writer.writerow(['epsg', 'north_first', 'west', 'south', 'east', 'north', 'definition'])
    for (row, _, expected), answer in zip(found, answers):
        if None not in answer and Geod(ellps='WGS84').inv(*expected, *answer)[2] < 3:
            writer.writerow(row)
