-- Runs an editing session with the configuration of docs/editors.md, and prints the results as JSON.

local results = {}

-- A prompt would block forever in headless mode.
vim.ui.select = function(choices) error("Unexpected vim.ui.select prompt: " .. vim.inspect(choices)) end

local function wait_until(description, condition)
  assert(vim.wait(30000, condition, 10), "Timed out after 30 s waiting for " .. description)
end

local function get_lines()
  return vim.api.nvim_buf_get_lines(0, 0, -1, true)
end

--- Moves the cursor to the start of `text`, and returns its zero-based row and column.
local function move_cursor_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V\\C" .. text, "c") > 0, "Text not found: " .. text)
  return vim.fn.line(".") - 1, vim.fn.col(".") - 1
end

local function replace_text(text, replacement)
  local row, column = move_cursor_to(text)
  vim.api.nvim_buf_set_text(0, row, column, row, column + #text, { replacement })
end

local function get_diagnostics()
  return vim.tbl_map(function(diagnostic)
    local text = vim.api.nvim_buf_get_text(0, diagnostic.lnum, diagnostic.col, diagnostic.end_lnum, diagnostic.end_col, {})
    return diagnostic.code .. " " .. text[1]
  end, vim.diagnostic.get(0))
end

local function wait_for_diagnostics(count)
  wait_until(count .. " diagnostics", function() return #vim.diagnostic.get(0) == count end)
  return get_diagnostics()
end

local function wait_for_file(name)
  wait_until(name, function() return vim.fn.expand("%:t") == name and #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
  return name .. " " .. vim.api.nvim_get_current_line():sub(vim.fn.col("."))
end

local function code_passage()
  vim.cmd.edit("transcripts/bia.txt")
  wait_for_file("bia.txt")
  move_cursor_to("ent me")
  vim.cmd("normal! v")
  move_cursor_to("ared")
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title == "Code this passage" end })
  vim.cmd("normal! \27")
  results.cursor = wait_for_file("bia.syn")
  replace_text("<TODO>", "Care_Work")

  move_cursor_to("spade")
  vim.lsp.buf.definition()
  results.passage = wait_for_file("bia.txt")
  wait_until("the lens", function() return #vim.lsp.codelens.get({ bufnr = 0 }) > 0 end)
  results.lenses = vim.tbl_map(function(entry) return entry.lens.command.title end, vim.lsp.codelens.get({ bufnr = 0 }))
end

local function run_session()
  vim.cmd.edit("notes/ana.syn")
  results.on_open = wait_for_diagnostics(1)

  move_cursor_to("Turst")
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title == "Change to `Trust`" end })
  wait_for_diagnostics(0)
  results.fixed = vim.api.nvim_get_current_line()

  replace_text("ENABLES", "HELPS")
  results.on_typing = wait_for_diagnostics(1)
  replace_text("HELPS", "ENABLES")
  wait_for_diagnostics(0)

  move_cursor_to("e_Work")
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local cursor = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local response = client:request_sync("textDocument/completion", cursor, 30000, 0).result
  results.completions = vim.tbl_map(function(item) return item.label end, response.items or response)

  move_cursor_to("Trust")
  vim.lsp.buf.definition()
  wait_until("the definition", function() return vim.fn.expand("%:t") == "codes.syno" end)
  results.definition = vim.api.nvim_get_current_line()

  vim.lsp.buf.rename("Confiança")
  wait_until("the rename", function() return table.concat(get_lines()):find("Confiança") end)
  vim.cmd("silent wall")

  code_passage()
  vim.cmd("silent wall")
end

local succeeded, failure = pcall(run_session)
if not succeeded then
  io.stderr:write(failure, "\n", vim.inspect(get_diagnostics()), "\n")
  vim.cmd.cquit()
end
io.stdout:write(vim.json.encode(results))
vim.cmd("qall!")
