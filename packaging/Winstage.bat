@echo off
rem Double-click on Windows: sets Winstage up, if that is needed, and opens it.
setlocal
set "python=python"
where /q py && set "python=py -3"
%python% "%~dp0run.py" %*
set "status=%errorlevel%"
if "%status%"=="0" exit /b 0
echo Winstage stopped; the cause is above. It needs Python 3.11 or later, from python.org.
pause
exit /b %status%
