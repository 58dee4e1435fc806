// Written by `demur init --host opencode`, which also brings it up to date.
// OpenCode skips a plugin that fails to load and waits for ever on one that hangs, so this one does
// nothing until a call comes, keeps its own time, and blocks the call on any failure.
import { execFile } from "node:child_process"

const FAILED = MESSAGE
const IS_USERS = !import.meta.url.includes("/.opencode/")

function judge(event) {
  return new Promise((resolve, reject) => {
    const env = { ...process.env, ...(IS_USERS && { DEMUR_WIRING: "user" }) }
    const options = { cwd: event.directory, env, timeout: 8000, killSignal: "SIGKILL" }
    const hook = execFile("demur", ["hook", "--host", "opencode"], options, (error, stdout) => {
      try {
        const answer = JSON.parse(stdout || "{}")
        if (error || answer.decision) reject(new Error(answer.reason ?? FAILED))
        else resolve(answer.note)
      } catch {
        reject(new Error(FAILED))
      }
    })
    hook.stdin?.on("error", () => {}).end(JSON.stringify(event))
  })
}

export const Demur = async ({ directory, worktree }) => {
  const notes = new Map()
  return {
    "tool.execute.before": async (input, output) => {
      const note = await judge({ directory, worktree, input, output })
      if (note) notes.set(input.callID, note)
    },
    "tool.execute.after": async (input, output) => {
      const note = notes.get(input.callID)
      if (!notes.delete(input.callID)) return
      if (typeof output?.output === "string") output.output += `\n\n${note}`
      else output?.content?.push({ type: "text", text: note })
    },
  }
}
