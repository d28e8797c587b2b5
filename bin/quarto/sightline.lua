-- Turns a fenced `sightline` block into a live figure. bin/lesson/figure.js reads the same block.

local ATTRIBUTES = pandoc.List({
  "title", "link", "example", "experiment", "set", "panels", "controls", "layers",
  "locked", "autoplay", "finish", "speed", "theme", "text",
})
local KEYS = pandoc.List({ "id", "caption" }) .. ATTRIBUTES
local ESCAPES = { ["&"] = "&amp;", ['"'] = "&quot;", ["<"] = "&lt;", [">"] = "&gt;" }

---@param message string
local function refuse(message)
  -- Quarto's own `error` only logs, and the render would go on.
  io.stderr:write("sightline: " .. message .. "\n")
  os.exit(1)
end

---@param text string Lines of `key: value`, in which an indented line continues the value above it.
---@return table<string, string>
local function fields_in(text)
  local fields = {}
  for line in text:gsub("\n[ \t]+", " "):gmatch("[^\r\n]*%S[^\r\n]*") do
    local key, value = line:match("^%s*(%w+):%s*(.-)%s*$")
    if not key then
      refuse('Write each line of a figure as key: value, and not as "' .. line .. '".')
    elseif not KEYS:includes(key) then
      refuse('A figure has no "' .. key .. '". Choose from: ' .. table.concat(KEYS, ", ") .. ".")
    end
    fields[key] = value
  end
  if not (fields.link or fields.example or fields.experiment) then
    refuse("A figure needs a link, an example or an experiment.")
  end
  return fields
end

---@param fields table<string, string>
local function live(fields)
  quarto.doc.add_html_dependency({
    name = "sightline",
    version = "0.3.0",
    scripts = { "sightline.js" },
    resources = { { name = "index.html", path = "index.html" } },
  })
  local attributes = ATTRIBUTES:map(function(name)
    return fields[name] and " " .. name .. '="' .. fields[name]:gsub('[&"<>]', ESCAPES) .. '"' or ""
  end)
  return pandoc.RawBlock("html", "<sightline-playground" .. table.concat(attributes) .. "></sightline-playground>")
end

--- For formats such as PDF, which cannot run a figure.
---@param fields table<string, string>
local function stand_in(fields)
  local words = pandoc.Inlines("Live figure: " .. (fields.title or "Sightline"))
  local has_address = fields.link and fields.link:match("^https?:")
  return pandoc.Para(has_address and pandoc.Link(words, fields.link) or pandoc.Emph(words))
end

function CodeBlock(block)
  if not block.classes:includes("sightline") then
    return nil
  end
  local fields = fields_in(block.text)
  local figure = quarto.doc.is_format("html:js") and live(fields) or stand_in(fields)
  local caption = pandoc.Div(pandoc.read(fields.caption or "").blocks, { class = "figure-caption" })
  return pandoc.Div({ figure, caption }, { id = fields.id or "", class = "sightline-figure" })
end
