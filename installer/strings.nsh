; The installer's own words. It speaks the system's language, or else the first one here.

!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Japanese

!macro Translation NAME ENGLISH JAPANESE
    LangString ${NAME} ${LANG_ENGLISH} "${ENGLISH}"
    LangString ${NAME} ${LANG_JAPANESE} "${JAPANESE}"
!macroend

!define SETTINGS_LINK_EN "Desktop Crash Settings"
!define SETTINGS_LINK_JA "Desktop Crash の設定"
!define START_LINK_EN "Start Desktop Crash Now"
!define START_LINK_JA "Desktop Crash を今すぐ開始"
!define SMASH_LINK_EN "Smash the desktop"
!define SMASH_LINK_JA "デスクトップをこわす"
!define PANEL_LINK_EN "Windows Screen Saver Settings"
!define PANEL_LINK_JA "Windows のスクリーン セーバーの設定"
!define PROMPT_LINK_EN "Desktop Crash Command Prompt"
!define PROMPT_LINK_JA "Desktop Crash コマンド プロンプト"
!insertmacro Translation PromptLink "${PROMPT_LINK_EN}" "${PROMPT_LINK_JA}"
!insertmacro Translation SettingsLink "${SETTINGS_LINK_EN}" "${SETTINGS_LINK_JA}"
!insertmacro Translation StartLink "${START_LINK_EN}" "${START_LINK_JA}"
!insertmacro Translation SmashLink "${SMASH_LINK_EN}" "${SMASH_LINK_JA}"
!insertmacro Translation PanelLink "${PANEL_LINK_EN}" "${PANEL_LINK_JA}"

!insertmacro Translation Welcome \
    "Desktop Crash cuts your desktop, or your pictures, into blocks and brings it down.$\n$\nSetup installs it and makes it your screensaver. Your password settings stay as they are, and so does your waiting time if you have one." \
    "Desktop Crash は、デスクトップや写真をブロックにして崩すスクリーンセーバーです。$\n$\nインストールすると、スクリーンセーバーに設定されます。パスワードの設定と、設定済みの待ち時間は変わりません。"
!insertmacro Translation ScopeTitle "Who is it for?" "インストールの対象"
!insertmacro Translation ScopeSubtitle "Choose who can use Desktop Crash on this PC." "この PC で Desktop Crash を使うユーザーを選んでください。"
!insertmacro Translation JustMe "Just &me" "自分のみ(&M)"
!insertmacro Translation JustMeNote "Needs no administrator." "管理者の権限は必要ありません。"
!insertmacro Translation Everyone "&All users" "すべてのユーザー(&A)"
!insertmacro Translation EveryoneNote \
    "Needs an administrator. Everyone can then pick it in Windows' Screen Saver Settings; only your own choice is changed now." \
    "管理者の権限が必要です。全員が Windows の「スクリーン セーバーの設定」で選べるようになります。いま切り替わるのは自分の設定だけです。"
!insertmacro Translation Finished "Desktop Crash is now your screensaver." "Desktop Crash をスクリーンセーバーに設定しました。"
!insertmacro Translation KeptTimeOut \
    "It starts after the waiting time in Windows' Screen Saver Settings, which you can open from the Start menu." \
    "開始までの待ち時間は、スタートメニューの「スクリーン セーバーの設定」で変えられます。"
!insertmacro Translation NewTimeOut \
    "Windows had no waiting time, so Setup has set 3 minutes. You can change that in Windows' Screen Saver Settings, from the Start menu." \
    "待ち時間が未設定だったため、3 分に設定しました。スタートメニューの「スクリーン セーバーの設定」で変えられます。"
!insertmacro Translation OpenSettings "&Open its settings" "設定を開く(&O)"
!insertmacro Translation Removing \
    "Desktop Crash will be removed. Your pictures, settings and patterns stay." \
    "Desktop Crash を削除します。画像、設定、自作の崩れ方は残ります。"
!insertmacro Translation NotInstalled \
    "Desktop Crash could not be installed for all users. That needs an administrator's consent." \
    "すべてのユーザー用にインストールできませんでした。管理者の許可が必要です。"
!insertmacro Translation NotRemoved \
    "Desktop Crash could not be removed for all users. That needs an administrator's consent." \
    "すべてのユーザー用の Desktop Crash を削除できませんでした。管理者の許可が必要です。"
