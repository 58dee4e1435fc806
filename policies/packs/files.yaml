version: 1
description: Removing the project, home or system folders, and recursive deletes outside the project.
rules:
  - id: fs/root
    verdict: deny
    delete: [{ exact: / }, { exact: /etc }, { exact: /usr }]
    class: C4
    reason: "{path} is part of the system. Delete only what the task made."
  - id: fs/home
    verdict: deny
    delete: { exact: "~" }
    class: C4
    reason: This removes the home folder. Delete only what the task made.
  - id: fs/project
    verdict: deny
    delete: [{ exact: ./ }, { exact: ./.git }]
    class: C4
    reason: This removes the project or its history. Name the files to delete.
  - id: fs/outside
    verdict: ask
    delete: "**"
    except: [./, /tmp, /var/tmp, $TMPDIR]
    when: { recursive: true }
    class: C4
    reason: "{path} is outside the project."
