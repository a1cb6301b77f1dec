      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      # The file is read from $BASE, so that a pull request cannot choose the tool that judges it.
      - name: Install benchwiki
        env:
          SOURCE: ${{ vars.BENCHWIKI_SOURCE }}
          FILE: .github/benchwiki-requirements.txt
        run: |
          wanted="$RUNNER_TEMP/benchwiki-requirements.txt"
          if [ -n "$SOURCE" ]; then
            pip install "$SOURCE"
          elif git show "$BASE:$FILE" > "$wanted" && grep -q '^ *[^#[:space:]]' "$wanted"; then
            pip install --requirement "$wanted"
          else
            echo "::error::$FILE on $BASE names no benchwiki. Add the line git+URL@COMMIT there."
            exit 1
          fi
