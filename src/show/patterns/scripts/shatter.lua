about = "It cracks like a window, and the shards hang in the air"
about_japanese = "ガラスのようにひび割れ、破片が宙に浮かびます"
traits{cameras = {"wide", "low", "flank", "front"}}

local HIT, OPENS, DROPS, LANDED = 1, 1.7, 5.6, 8.4 -- seconds
local RAYS = 11
local RINGS = {0.09, 0.25, 0.48, 0.8, 1.2, 1.7, 2.3}
local SWELL = 0.3 -- how far the shards move apart, as a share of their distance from the hit

function plan(wall)
  local hit = {x = wall.width * between(-0.15, 0.15), y = between(0.45, 0.6)}
  local muzzle = {hit.x + between(-0.6, 0.6), 0.2, -1.5}
  shot{time = 0.05, radius = math.max(0.03, 0.4 * wall.edge), position = muzzle,
       velocity = {hit.x - muzzle[1], hit.y - muzzle[2] + wall.gravity / 2, 1.5}}
  burst{time = HIT, centre = hit, radius = RINGS[1], speed = 0.45}

  -- A spider's web: straight rays, and between each two of them straight rungs.
  local rays = {}
  for i = 1, RAYS do rays[i] = {from = (i - 1 + between(0, 0.55)) / RAYS * 2 * math.pi, scale = between(0.8, 1.2)} end
  for i, ray in ipairs(rays) do
    local middle = (ray.from + (rays[i + 1] and rays[i + 1].from or rays[1].from + 2 * math.pi)) / 2 + between(-0.25, 0.25)
    ray.x, ray.y = math.cos(middle), math.sin(middle)
  end
  local shard_of = {}
  for i, c in ipairs(wall.cuboids) do
    local x, y = c.x - hit.x, c.y - hit.y
    local angle, ray, ring = math.atan(y, x) % (2 * math.pi), RAYS, 1
    while ray > 0 and rays[ray].from > angle do ray = ray - 1 end
    local wedge = rays[ray] or rays[RAYS]
    local far = (x * wedge.x + y * wedge.y) * wedge.scale
    while ring < #RINGS and far > RINGS[ring + 1] do ring = ring + 1 end
    shard_of[i] = ring * RAYS + ray % RAYS
  end
  local function region(c) return shard_of[c.index] end
  crack_borders{region = region, time = function(c) return HIT + math.min(0.6 * distance(c, hit), 1) end}

  -- They open like petals, quickly and then ever more slowly, and drop from the bottom up.
  local swell = SWELL * math.min(2 / wall.width, 1)
  for _, shard in ipairs(groups(region)) do
    local box = bounds(shard)
    local far = distance(box, hit) + 0.001
    local x, y = (box.x - hit.x) / far, (box.y - hit.y) / far
    local time = OPENS + math.min(0.5 * far, 1)
    local drops = DROPS + (LANDED - DROPS) * (0.8 * box.y + between(0, 0.2))
    local z = wall.fall_side * (0.42 - 0.55 * math.min(far, 1) + between(-0.08, 0.08))
    local axis = {y + between(-0.5, 0.5), -x + between(-0.5, 0.5), between(-0.25, 0.25)}
    local angle = -wall.fall_side * between(0.45, 0.95) * math.min(0.45 / math.max(box.width, box.height), 1)
    move(shard, {time = time, duration = drops - time + 0.05, pivot = {box.x, box.y, 0}, path = function(t)
      local open = (1 - math.exp(-0.9 * t)) * ease(0, 0.35, t) + 0.03 * t
      return {shift = {swell * far * x * open, (0.7 * swell * box.y + 0.07) * open, z * open},
              axis = axis, angle = angle * (0.6 * open + 0.09 * t)}
    end})
    slab(shard, {time = drops})
  end
  options{floats_until = LANDED + 1, height = 1.35, reach = 0.7}
end
