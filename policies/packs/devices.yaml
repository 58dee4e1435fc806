version: 1
description: Clearing the data of a phone, a simulator, a board, a security key or an app.
rules:
  - id: device/erase
    verdict: ask
    run:
      - fastboot erase|format|format:*|flash|flashall|update|delete-logical-partition|wipe-super
      - fastboot -w
      - fastboot flashing|oem unlock|lock|unlock_critical
      - adb ** sideload
      - adb ** *MASTER_CLEAR*|*FACTORY_RESET*|*wipe_data*
      - heimdall flash
      - idevicerestore
      - cfgutil erase|restore
      - emulator -wipe-data
      - avdmanager delete
      - simctl erase|delete
      - esptool|esptool.py|idf.py|espflash ** erase_flash|erase-flash|erase_region|erase-region
      - espefuse|espefuse.py ** burn*|write_protect*|read_protect*
      - nrfjprog --eraseall|--recover|-e
      - avrdude -e
      - openocd ** *{erase_sector,erase_address,mass_erase}*
      - mtk|mtkclient e|es|ess
      - gpg --card-edit|--edit-card ** factory-reset
      - st-flash|probe-rs|pyocd|picotool ** erase
      - flash_erase|flash_eraseall|ubiformat|nandwrite|firstboot|jffs2reset
      - mtd ** erase|write
      - ykman ** reset|delete
      - ykpersonalize -z
      - fido2-token -R|-D
      - tpm2_clear|clear-tpm
      - pkcs11-tool --init-token|--delete-object
      - systemreset|reset-computer
    except: [&help { regex: ' (--?help|-h|help)$' }, simctl delete unavailable]
    class: C4
    reason: This erases a device, or the keys and data on it.
    examples:
      match: [fastboot -w, xcrun simctl erase all, ykman piv reset]
      miss: [fastboot devices, xcrun simctl delete unavailable, ykman info]

  - id: device/app-data
    verdict: ask
    run:
      - adb uninstall
      - pm clear|uninstall|remove-user
      - cmd package clear|uninstall
      - simctl uninstall
      - simctl keychain * reset
      - devicectl device uninstall
      - ideviceinstaller ** uninstall
      - ideviceinstaller -U|--uninstall
      - defaults ** delete
      - dconf reset -f
      - gsettings reset-recursively
      - flatpak uninstall|remove --delete-data
      - brew ** --zap
      - reset-appxpackage
    except:
      - *help
      - adb|pm -k # it keeps the data
      - defaults delete * * # one setting
    class: C4
    reason: This clears an app's data, which may have no other copy.
    instead: Install over it, which keeps the data.
    examples:
      match: [adb shell pm clear com.example.shop, adb uninstall com.example.shop, defaults delete com.example.shop]
      miss: [adb install -r shop.apk, adb shell am force-stop com.example.shop, defaults delete com.example.shop Zoom]

  - id: device/files
    verdict: ask
    delete: [/sdcard, /storage, /data, /system]
    except: /data/local/tmp
    when: { remote: true, recursive: true, run: adb }
    class: C4
    reason: This deletes a folder on the device.
    examples:
      match: [adb shell rm -rf /sdcard/DCIM]
      miss: [adb shell rm -rf /data/local/tmp/test]
