version: 1
description: Discarding work or history in Mercurial, Subversion, Jujutsu, Perforce and their kin, and with git's add-ons.
rules:
  - id: vcs/discard
    verdict: ask
    run:
      - hg|sl purge|clean|strip|rollback|prune
      - hg|sl update|up|checkout|co|goto -C|--clean
      - hg|sl revert -C|--no-backup|-a|--all
      - svn revert
      - svn cleanup --remove-unversioned|--remove-ignored
      - svn delete|del|remove|rm --force
      - jj op|operation abandon
      - jj util gc --expire=now
      - p4 ** revert|clean
      - fossil clean|revert|scrub|purge
      - bzr|brz clean-tree|uncommit
      - darcs obliterate|unpull|revert
      - bzr|brz revert|clean-tree
      - git force-clone
      - cvs ** update|up -C
      - dvc gc
      - dvc checkout|pull --force|-f
      - repo sync --force-sync|--force-remove-dirty
      - gclient sync --reset|-R|--force|-f
      - git obliterate|clear|clear-soft|reset-file|delete-branch|delete-tag|delete-squashed-branches|delete-submodule
      - git undo -h|--hard
      - git annex drop|dropunused --force
      - git lfs prune --force
    except: [&harmless "* --help|--dry-run|--dry|--print", p4|fossil -n, hg|sl -p, p4 revert -a|-k]
    class: C4
    reason: This discards changes or history that may have no other copy.
    examples:
      match: [hg update --clean, svn revert -R ., p4 revert //...]
      miss: [hg update, svn status, hg purge --print]

  - id: vcs/shared-history
    verdict: ask
    run:
      - hg|sl push -f|--force
      - svn delete|del|remove|rm ** *://*|^/*
      - p4 ** obliterate -y
      - dolt push -f|--force
    except: *harmless
    class: C3
    reason: This removes or overwrites history that others share.
    examples:
      match: [svn rm ^/trunk -m gone, p4 obliterate -y //depot/...]
      miss: [svn rm old.c, p4 obliterate //depot/...]
