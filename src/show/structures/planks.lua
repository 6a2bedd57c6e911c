-- Tall stacks of crossed planks, in three rows. Side by side on the canvas, they hide the sky between them.
local ROWS = {0.3, -0.16, -0.66} -- the z of their fronts
local LOT = 0.24                 -- a stack's width on the canvas
local OVERLAP = 0.004
local THINNEST = 0.032           -- a stack of thinner planks would lean

-- One layer runs across, and the next from front to back. `scale` is the length that the canvas's height shows there.
local function stack(site, group, left, right, front)
  local scale = (site.distance - front) / site.distance
  local side = (right - left) * scale
  local depth = math.min(side, 0.42)
  local shown = math.ceil(scale / math.max(site.edge, THINNEST))
  local thickness = (scale + site.eye) * (1 + OVERLAP) / shown
  local planks = site.edge < 0.04 and 4 or 3
  for layer = 0, shown - 1 + math.floor(between(0, 0.22) / thickness) do
    for plank = 0.5, planks do
      local across = layer % 2 == 0
      box{group = group,
          position = {left * scale + side * (across and 0.5 or plank / planks), (layer + 0.5) * thickness,
                      front - depth * (across and plank / planks or 0.5)},
          size = {across and side or side / planks, thickness, across and depth / planks or depth}}
    end
  end
end

traits{build = function(site)
  local lots = math.max(math.floor(site.width / LOT + 0.5), 2)
  local left, row = -site.width / 2, math.random(3)
  for lot = 1, lots do
    local right = ((lot + (lot < lots and between(-0.12, 0.12) or 0)) / lots - 0.5) * site.width
    stack(site, lot, left - OVERLAP, right + OVERLAP, ROWS[row])
    left, row = right, (row + math.random(2) - 1) % 3 + 1
  end
end}
