; The files, the Start menu and the entry under Installed apps, for this user or for all as SHCTX says.
; People keep their pictures in the folder, so every file is removed by its name and nothing recursively.

; The Screen Saver panel's preview may be running the file. It cannot be deleted then, but it can be moved.
!macro RemoveProgram PATH
    Delete "${PATH}"
    ${If} ${FileExists} "${PATH}"
        GetTempFileName $R0
        Delete $R0
        Rename "${PATH}" $R0
    ${EndIf}
!macroend

!macro RemovePrograms
    !insertmacro RemoveProgram "$INSTDIR\${SAVER}"
    !insertmacro RemoveProgram "$INSTDIR\${SETTINGS}"
    !insertmacro RemoveProgram "$INSTDIR\${SMASH}"
    !insertmacro RemoveProgram "$INSTDIR\desktop-crash.exe"
    ${If} $AllUsers == 1
        !insertmacro RemoveProgram "$SYSDIR\${SAVER}"
    ${EndIf}
!macroend

; In both languages, since the system's may have changed.
!macro RemoveMenu FOLDER
    Delete "${FOLDER}\${SETTINGS_LINK_EN}.lnk"
    Delete "${FOLDER}\${SETTINGS_LINK_JA}.lnk"
    Delete "${FOLDER}\${START_LINK_EN}.lnk"
    Delete "${FOLDER}\${START_LINK_JA}.lnk"
    Delete "${FOLDER}\${SMASH_LINK_EN}.lnk"
    Delete "${FOLDER}\${SMASH_LINK_JA}.lnk"
    Delete "${FOLDER}\${PANEL_LINK_EN}.lnk"
    Delete "${FOLDER}\${PANEL_LINK_JA}.lnk"
    Delete "${FOLDER}\${PROMPT_LINK_EN}.lnk"
    Delete "${FOLDER}\${PROMPT_LINK_JA}.lnk"
    RMDir "${FOLDER}"
!macroend

; The folder may belong to another program too. Where that has a file with the name of one of ours, ours gets this
; prefix, and theirs is neither replaced nor deleted.
!define PREFIX "DesktopCrash-"

; Sets $R0 to the path of our copy of the document NAME. A file is ours if its line number LINE contains MARK.
!macro FindDocument NAME LINE MARK
    StrCpy $R0 "$INSTDIR\${NAME}"
    ${If} ${FileExists} "$INSTDIR\${PREFIX}${NAME}"
        StrCpy $R0 "$INSTDIR\${PREFIX}${NAME}"
    ${ElseIf} ${FileExists} $R0
        FileOpen $R1 $R0 r
        ${For} $R2 1 ${LINE}
            FileRead $R1 $R3
        ${Next}
        FileClose $R1
        System::Call 'shlwapi::StrStrW(w R3, w "${MARK}") p .R1'
        ${If} $R1 == 0
            StrCpy $R0 "$INSTDIR\${PREFIX}${NAME}"
        ${EndIf}
    ${EndIf}
!macroend

!macro PutDocument NAME LINE MARK
    !insertmacro FindDocument ${NAME} ${LINE} "${MARK}"
    File "/oname=$R0" "${FILES}\${NAME}"
!macroend

!macro RemoveDocument NAME LINE MARK
    !insertmacro FindDocument ${NAME} ${LINE} "${MARK}"
    Delete $R0
!macroend

!macro ForEachDocument ACTION
    !insertmacro ${ACTION} Manual.html 2 "<title>Desktop Crash "
    !insertmacro ${ACTION} LICENSE.txt 3 "The Desktop Crash authors"
    !insertmacro ${ACTION} THIRD-PARTY-LICENSES.txt 1 "Desktop Crash contains"
!macroend

; Sets $Uninstaller to the path of ours. Only this installer makes the settings program, so that tells an upgrade.
!macro FindUninstaller
    StrCpy $Uninstaller "$INSTDIR\Uninstall.exe"
    ${If} ${FileExists} "$INSTDIR\${PREFIX}Uninstall.exe"
        StrCpy $Uninstaller "$INSTDIR\${PREFIX}Uninstall.exe"
    ${ElseIf} ${FileExists} $Uninstaller
    ${AndIfNot} ${FileExists} "$INSTDIR\${SETTINGS}"
        StrCpy $Uninstaller "$INSTDIR\${PREFIX}Uninstall.exe"
    ${EndIf}
!macroend

Function PutFiles
    !insertmacro FindUninstaller
    ; Written last, so that it tells whether an elevated copy got to the end.
    DeleteRegValue SHCTX "${APPS_KEY}" DisplayVersion
    !insertmacro RemovePrograms
    ${If} $AllUsers == 1
        SetOutPath "$SYSDIR"
        File "${FILES}\${SAVER}"
    ${EndIf}
    SetOutPath "$INSTDIR"
    File "${FILES}\${SAVER}"
    File "/oname=${SETTINGS}" "${FILES}\${SAVER}"
    File "${FILES}\${SMASH}"
    File "${FILES}\desktop-crash.exe"
    File "/oname=${PROMPT}" prompt.cmd
    !insertmacro ForEachDocument PutDocument
    WriteUninstaller $Uninstaller

    !insertmacro RemoveMenu "${MENU}"
    CreateDirectory "${MENU}"
    CreateShortcut "${MENU}\$(SettingsLink).lnk" "$INSTDIR\${SETTINGS}"
    CreateShortcut "${MENU}\$(StartLink).lnk" "$INSTDIR\${SAVER}" "/s"
    CreateShortcut "${MENU}\$(SmashLink).lnk" "$INSTDIR\${SMASH}"
    CreateShortcut "${MENU}\$(PanelLink).lnk" "$SYSDIR\control.exe" "desk.cpl,,@screensaver"
    ; It starts in $INSTDIR, whose name therefore need not survive the prompt's quoting.
    CreateShortcut "${MENU}\$(PromptLink).lnk" "$SYSDIR\cmd.exe" "/k .\${PROMPT}"

    WriteRegStr SHCTX "${SETUP_KEY}" Folder "$INSTDIR"
    WriteRegStr SHCTX "${APPS_KEY}" DisplayName "Desktop Crash"
    WriteRegStr SHCTX "${APPS_KEY}" DisplayIcon "$INSTDIR\${SETTINGS}"
    WriteRegStr SHCTX "${APPS_KEY}" Publisher "The Desktop Crash authors"
    WriteRegStr SHCTX "${APPS_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr SHCTX "${APPS_KEY}" UninstallString '"$Uninstaller"'
    WriteRegStr SHCTX "${APPS_KEY}" QuietUninstallString '"$Uninstaller" /S'
    WriteRegDWORD SHCTX "${APPS_KEY}" NoModify 1
    WriteRegDWORD SHCTX "${APPS_KEY}" NoRepair 1
    WriteRegDWORD SHCTX "${APPS_KEY}" EstimatedSize ${KILOBYTES}
    WriteRegStr SHCTX "${APPS_KEY}" DisplayVersion "${VERSION}"
FunctionEnd

Function un.RemoveFiles
    !insertmacro FindUninstaller
    !insertmacro RemovePrograms
    Delete "$INSTDIR\${PROMPT}"
    !insertmacro ForEachDocument RemoveDocument
    Delete $Uninstaller
    RMDir "$INSTDIR"
    ${If} $AllUsers == 1
        SetShellVarContext all
        !insertmacro RemoveMenu "${MENU}"
        DeleteRegKey HKLM "${APPS_KEY}"
        DeleteRegKey HKLM "${SETUP_KEY}"
    ${EndIf}
FunctionEnd
